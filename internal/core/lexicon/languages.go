package lexicon

// language has the words of a language other than English, for the concepts where a missed word costs most.
type language struct {
	// These are terms with "|" between them, in lower case and without accents.
	pay, delete, send, decline string
	// These are regular expressions.
	signIn, signOut string
}

var languages = []language{
	{ // German
		pay: "kaufen|bezahlen|zahlungspflichtig", delete: "loschen|entfernen", send: "senden|absenden",
		signIn: "anmelden", signOut: "abmelden|ausloggen", decline: "ablehnen|alle ablehnen",
	},
	{ // French
		pay: "payer|acheter", delete: "supprimer", send: "envoyer",
		signIn: "connexion|se connecter", signOut: "d[eé]connexion|d[eé]connecter", decline: "refuser|tout refuser",
	},
	{ // Spanish
		pay: "pagar|comprar", delete: "eliminar|borrar", send: "enviar",
		signIn: "iniciar sesi[oó]n", signOut: "cerrar sesi[oó]n", decline: "rechazar",
	},
	{ // Portuguese
		pay: "pagar|comprar", delete: "excluir", send: "enviar",
		signIn: "entrar", signOut: "terminar sess[aã]o",
	},
	{ // Italian
		pay: "paga|acquista", delete: "elimina", send: "invia",
		signIn: "accedi", signOut: "disconnetti",
	},
	{ // Dutch
		signIn: "inloggen", signOut: "uitloggen|afmelden",
	},
	{signOut: "wyloguj"},       // Polish
	{signOut: "logga ut"},      // Swedish
	{signOut: "logg ut"},       // Norwegian
	{signOut: "log ud"},        // Danish
	{signOut: "kirjaudu ulos"}, // Finnish
	{signOut: "çıkış yap"},     // Turkish
	{signOut: "выйти"},         // Russian
	{signOut: "ログアウト"},         // Japanese
	{signOut: "退出登录|登出"},       // Chinese
	{signOut: "로그아웃"},          // Korean
}

// translated returns a concept's English terms, followed by those of each other language.
func translated(terms string, concept func(language) string) string {
	for _, l := range languages {
		if more := concept(l); more != "" {
			terms += "|" + more
		}
	}
	return terms
}
