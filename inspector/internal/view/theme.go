package view

import (
	"cmp"
	"image/color"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/icon"
	"github.com/kinome/kinome/internal/debugger/record"
)

// No meaning rests on a colour alone: each has an icon or a weight too. Success and failure are blue and orange.
var (
	backdrop = rgb(0x12151c)
	surface  = rgb(0x1b1f29)
	raised   = rgb(0x2a3040)
	hovered  = rgb(0x394157)
	rule     = rgb(0x333a4c)
	wire     = rgb(0x566079)

	ink      = rgb(0xe9ecf3)
	softInk  = rgb(0xb0b8cb)
	faintInk = rgb(0x8790a6)

	activeColour  = rgb(0xffd54d)
	successColour = rgb(0x6cc1ff)
	failureColour = rgb(0xff9a57)
	abortColour   = rgb(0xf58cf0)
	valueColour   = rgb(0xa9ece0)

	kindColours = map[bt.Kind]color.NRGBA{
		bt.KindComposite: rgb(0x343a4a),
		bt.KindTask:      rgb(0x40335f),
		bt.KindDecorator: rgb(0x1f3a61),
		bt.KindService:   rgb(0x1a4547),
	}
)

var (
	bodyFont    = Font{Size: 12}
	smallFont   = Font{Size: 11}
	strongFont  = Font{Size: 12, Bold: true}
	titleFont   = Font{Size: 14, Bold: true}
	answerFont  = Font{Size: 13}
	headingFont = Font{Size: 11, Bold: true}
)

const (
	margin      = 8.0
	iconSize    = 14.0
	lineHeight  = 16.0
	rowHeight   = 20.0
	stripHeight = 28.0
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * opacity)
	return c
}

func mix(a, b color.NRGBA, share float64) color.NRGBA {
	part := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*share) }
	return color.NRGBA{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: 255}
}

// A sign is an icon with a colour and a meaning.
type sign struct {
	word    string
	colour  color.NRGBA
	meaning string
}

var (
	activeSign  = sign{"play", activeColour, "active"}
	refusedSign = sign{"not", failureColour, "refused"}
	resultSigns = map[bt.Result]sign{
		bt.Succeeded: {"check", successColour, "succeeded"},
		bt.Failed:    {"cross", failureColour, "failed"},
		bt.Aborted:   {"bolt", abortColour, "aborted"},
	}
)

// placeIcon draws a place's icon. A word without a picture gets its first letter in a ring.
func (u *ui) placeIcon(p *record.Place, r Rect, c color.NRGBA) {
	word := cmp.Or(p.Icon, p.Kind.String())
	if icon.Has(word) {
		u.canvas.Icon(word, r, c)
		return
	}
	u.canvas.Icon("ring", r, c)
	u.centredText(initial(word), r, Font{Size: r.H * 0.68, Bold: true}, c)
}
