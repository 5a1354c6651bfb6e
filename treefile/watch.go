package treefile

import (
	"crypto/sha256"
	"maps"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/loader"
)

// pollInterval is also how long a file must stay the same before it is read, which outlasts the
// gap in an editor's save.
const pollInterval = 250 * time.Millisecond

// Watch applies edits of the files to the agents of the systems, as [Library.Reload] does.
// Call it once a frame, between updates. It looks at the files four times a second, starts no
// goroutine, and needs no closing.
//
// changed reports that the files were read again in this call. err stays set for as long as they
// are broken, and the old trees keep running meanwhile.
func (l *Library) Watch(systems ...*bt.System) (changed bool, err error) {
	w := &l.watcher
	if time.Since(w.polled) < pollInterval {
		return false, w.err
	}
	w.polled = time.Now()
	now, before := l.look(), w.pending
	if maps.Equal(now, w.current) {
		w.pending = nil
		return false, w.err
	}
	if w.pending = now; before == nil || !maps.Equal(now, before) {
		return false, w.err
	}
	err = l.Reload(systems...)
	if err != nil {
		// A load that fails may stop short of some files, which must not look new at every poll.
		maps.Copy(now, w.current)
		w.current = now
	}
	return true, err
}

// contents has a digest for each file, which is zero if the file cannot be read. Digests see what
// times and sizes miss: two saves in one tick of the clock, and a rename that keeps an old time.
type contents map[string][sha256.Size]byte

type watcher struct {
	current contents // as the last load read them
	pending contents // as the last poll saw them, if that differed
	polled  time.Time
	err     error
}

func (w *watcher) loaded(read contents, err error) { w.current, w.pending, w.err = read, nil, err }

// look covers the files of the last load, which has those included, and any that are new in the folders.
func (l *Library) look() contents {
	now := contents{}
	found, _ := loader.Find(l.fsys, l.paths) // if it fails, so does reading the files
	for _, name := range slices.AppendSeq(found, maps.Keys(l.watcher.current)) {
		if _, seen := now[name]; !seen {
			now[name] = digest(loader.ReadFile(l.fsys, name))
		}
	}
	return now
}

func digest(data []byte, err error) (sum [sha256.Size]byte) {
	if err != nil {
		return sum
	}
	return sha256.Sum256(data)
}
