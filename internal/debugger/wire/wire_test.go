package wire

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBadMessagesAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		`hello`:                                "malformed",
		`{}`:                                   "either a hello or a report",
		`{"hello":{"protocol":"one"}}`:         "malformed",
		`{"hello":{"protocol":2,"more":true}}`: "the game speaks version 2 of the link's protocol, and the editor version 1",
		`{"report":{"pasts":[{"offset":1,"size":1,"data":"AA=="}]}}`: "outside the whole",
		`{"report":{"pasts":[{},{},{},{},{}]}}`:                      "has 5 pasts, and the limit is 4",
		strings.Repeat(" ", MostBytes+1):                             "limit of 24 MiB",
	} {
		_, err := Decode[ToEditor]([]byte(text))
		require.ErrorContains(t, err, want)
	}
	_, err := Decode[ToGame]([]byte(`{"request":{"follow":[1,2,3,4,5]}}`))
	require.ErrorContains(t, err, "the limit is 4")
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"hello":{"protocol":1,"title":"Demo"}}`)
	f.Add(`{"report":{"status":{"update":3,"hit":{"agent":1},"problems":{"1":"x"}},"agents":[{"id":1}],"setup":{"files":{"a":"AA=="}},` +
		`"crowd":{"counts":[{}],"shape":{}},"pasts":[{"agent":1,"size":1,"data":"AA=="}]}}`)
	f.Add(`{"request":{"watch":true,"edit":{"files":{"a":""}},"stops":[{"on":"enter","steps":[1]}],"orders":[{"op":"set"}],"follow":[1]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		survivesTheWire[ToEditor](t, text)
		survivesTheWire[ToGame](t, text)
	})
}

func survivesTheWire[M message](t *testing.T, text string) {
	m, err := Decode[M]([]byte(text))
	if err != nil {
		return
	}
	data, err := Encode(m)
	require.NoError(t, err)
	again, err := Decode[M](data)
	require.NoError(t, err)
	dataAgain, err := Encode(again)
	require.NoError(t, err)
	require.Equal(t, string(data), string(dataAgain))
}
