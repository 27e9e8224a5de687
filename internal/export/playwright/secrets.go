package playwright

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/errand/errand/internal/core/credential"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

// code is in a test that types a second factor's code. As in errand, the setting holds the key.
const code = `// The code of this moment for a TOTP key or its otpauth address. Any other secret is typed as it is.
function code(secret: string): string {
  const query = secret.startsWith('otpauth:') ? new URL(secret).searchParams : new URLSearchParams({ secret });
  const key = (query.get('secret') ?? '').replace(/[ =-]/g, '').toUpperCase();
  if (!/^[A-Z2-7]{16,}$/.test(key)) return secret;
  const bits = [...key].map((c) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(c).toString(2).padStart(5, '0')).join('');
  const bytes = Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 1000 / Number(query.get('period') ?? 30))));
  const hash = createHmac(query.get('algorithm') ?? 'sha1', bytes).update(counter).digest();
  const number = hash.readUInt32BE(hash.readUInt8(hash.length - 1) & 15) & 0x7fffffff;
  return String(number).padStart(10, '0').slice(-Number(query.get('digits') ?? 6));
}
`

// piece is in a test that spreads a secret over boxes. A code can change between two of them, so the first one's is kept.
const piece = `// The part of a secret that goes in the nth of so many boxes.
let spread = '';
function piece(secret: string, nth: number, boxes: number): string {
  if (nth === 1) spread = secret.replace(/[ ./()-]/g, '');
  return spread.slice(((nth - 1) * spread.length) / boxes, (nth * spread.length) / boxes);
}
`

// numberPieces finds the boxes that share a secret. The journal has a mask for each, and one entry for them all.
func numberPieces(actions []action) {
	for start, end := 0, 1; start < len(actions); start, end = end, end+1 {
		for end < len(actions) && actions[end].continues(actions[end-1]) {
			end++
		}
		for i := start; i < end && end-start > 1; i++ {
			actions[i].piece, actions[i].pieces = i-start+1, end-start
		}
	}
}

func (d action) continues(before action) bool {
	hidden := func(d action) bool { return d.Verb == step.Fill && d.Value == journal.Mask && d.entry != nil }
	return hidden(d) && hidden(before) && *d.entry == *before.entry && d.step == before.step && d.Secret == before.Secret && d.Element != before.Element
}

var codeName = regexp.MustCompile(`otp|2fa|mfa|code`)

// typesCode reports whether the action's secret may be a TOTP key, which the journal does not say.
func (d action) typesCode() bool {
	return d.Value == journal.Mask && d.Verb.Types() && (d.pieces > 0 || codeName.MatchString(d.Secret))
}

// entered is the value of an action, with the setting of the secret that it names.
func entered(d action) string {
	setting := "ERRAND_SECRET_" + strings.ToUpper(cmp.Or(notInName.ReplaceAllString(d.Secret, "_"), "password"))
	text := strings.ReplaceAll(value(d.Value), "ERRAND_SECRET_PASSWORD", setting)
	if d.typesCode() {
		text = "code(" + text + ")"
	}
	if d.pieces > 0 {
		text = fmt.Sprintf("piece(%s, %d, %d)", text, d.piece, d.pieces)
	}
	return text
}

var notInName = regexp.MustCompile(`\W`)

// value is a string, with a secret from the environment where the journal has a mask: the password, or what an address calls it.
func value(text string) string {
	if text == journal.Mask {
		return "process.env.ERRAND_SECRET_PASSWORD ?? ''"
	}
	parts := strings.Split(text, journal.Mask)
	joined := quote(parts[0])
	for i := 1; i < len(parts); i++ {
		name := cmp.Or(credential.NameAt(strings.Join(parts[:i], journal.Mask), parts[i]), "password")
		joined += " + (process.env.ERRAND_SECRET_" + strings.ToUpper(name) + " ?? '') + " + quote(parts[i])
	}
	return strings.TrimSuffix(strings.TrimPrefix(joined, "'' + "), " + ''")
}
