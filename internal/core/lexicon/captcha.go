package lexicon

var (
	humanBox       = anyOf(`\b(not a (ro)?bot|(i am|i.m|you are|you.re) (a )?human)\b`)
	puzzle         = anyOf(`captcha|\b(characters|letters|text|code|words?) (you see|(shown |displayed )?(in|from) the (image|picture))`)
	captchaSetting = anyOf(`key|secret|provider|url|setting|config|threshold|enable|search`)
	botCheck       = anyOf(`(verify(ing)?|confirm|prove) (that )?you.{1,4}re (a )?(human|not a (ro)?bot)|are you (a )?(human|robot)\?`,
		`checking your browser|unusual traffic from your|press (and|&) hold.{0,60}(human|bot)\b|complete the security check`)
)

// IsCaptchaBox reports whether a checkbox or a button has its user say that they are human.
func IsCaptchaBox(name string) bool { return humanBox.matches(name) }

// IsCaptchaField reports whether a field takes the answer to a CAPTCHA, and not a setting for one.
func IsCaptchaField(names string) bool {
	return puzzle.matches(names) && !captchaSetting.matches(names)
}

// ChecksForBots reports whether a page's text says that it is telling people from programs.
func ChecksForBots(text string) bool { return botCheck.matches(text) }
