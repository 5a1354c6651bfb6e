package games

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/internal/debugger/wire"
	"github.com/kinome/kinome/internal/lang/edit"
)

// versions knows all that each file has held since the editor started, by its path.
type versions map[string]*fileVersions

type fileVersions struct {
	first, latest []byte
	sums          map[[sha256.Size]byte]bool
}

func (v versions) note(project *edit.Project) {
	for _, f := range project.Files() {
		if v[f.Path] == nil {
			v[f.Path] = &fileVersions{first: f.Data, sums: map[[sha256.Size]byte]bool{}}
		}
		if known := v[f.Path]; !bytes.Equal(known.latest, f.Data) {
			known.latest, known.sums[sha256.Sum256(f.Data)] = f.Data, true
		}
	}
}

// enoughAlike is how much of a file a game must show that it has. It may have been built some edits ago.
const enoughAlike = 0.5

// likeness is 1 for a version that the file has had.
func (v *fileVersions) likeness(data []byte) float64 {
	if v.sums[sha256.Sum256(data)] {
		return 1
	}
	return max(likeness(v.first, data), likeness(v.latest, data))
}

// likeness is the share of the longer text that lies in lines which both have, however they are indented or ended.
func likeness(a, b []byte) float64 {
	unmatched, sizeA, sizeB, shared := map[string]int{}, 0, 0, 0
	for line := range bytes.Lines(a) {
		line = bytes.TrimSpace(line)
		sizeA += len(line)
		unmatched[string(line)]++
	}
	for line := range bytes.Lines(b) {
		line = bytes.TrimSpace(line)
		sizeB += len(line)
		if unmatched[string(line)] > 0 {
			unmatched[string(line)]--
			shared += len(line)
		}
	}
	return float64(shared) / float64(max(sizeA, sizeB, 1))
}

// share is the files of the folder that a game runs.
type share struct {
	gamePaths map[string]string // by the folder's
	sent      map[string][]byte // by the game's path: what it has, or is about to
}

// newShare finds a game's files in the folder, by name and content, since the two may have different roots.
// It also lists those whose name is there, but with other content.
func newShare(files map[string][]byte, project *edit.Project, known versions) (s *share, strangers []string) {
	s = &share{gamePaths: map[string]string{}, sent: map[string][]byte{}}
	byName := map[string][]string{}
	for _, f := range project.Files() {
		byName[path.Base(f.Path)] = append(byName[path.Base(f.Path)], f.Path)
	}
	for _, theirs := range slices.Sorted(maps.Keys(files)) {
		best, bestScore := "", 0.0
		for _, ours := range byName[path.Base(theirs)] {
			alike := known[ours].likeness(files[theirs])
			score := alike + float64(commonEnding(ours, theirs))
			if alike >= enoughAlike && score > bestScore && s.gamePaths[ours] == "" {
				best, bestScore = ours, score
			}
		}
		if best != "" {
			s.gamePaths[best], s.sent[theirs] = theirs, files[theirs]
		} else if byName[path.Base(theirs)] != nil {
			strangers = append(strangers, theirs)
		}
	}
	return s, strangers
}

// commonEnding counts the last elements in which two paths agree.
func commonEnding(a, b string) (count int) {
	for ; a != "." && a != "/" && path.Base(a) == path.Base(b); a, b = path.Dir(a), path.Dir(b) {
		count++
	}
	return count
}

// extend shares another file, at the place that it has as seen from one that is shared.
func (s *share) extend(shared, other string) {
	way, err := filepath.Rel(path.Dir(shared), other)
	theirs := path.Join(path.Dir(s.gamePaths[shared]), filepath.ToSlash(way))
	if err == nil && fs.ValidPath(theirs) && s.gamePaths[other] == "" {
		s.gamePaths[other] = theirs
	}
}

// follow takes in the files that the game will run once it has the shared ones: those under a new name, and those that they include.
func (s *share) follow(project *edit.Project) {
	for _, ours := range slices.Sorted(maps.Keys(s.gamePaths)) {
		last, wasThere := s.sent[s.gamePaths[ours]]
		if !wasThere || project.File(ours) != nil {
			continue
		}
		heir, best := "", enoughAlike
		for _, f := range project.Files() {
			if alike := likeness(last, f.Data); alike > best && s.gamePaths[f.Path] == "" {
				heir, best = f.Path, alike
			}
		}
		if heir != "" {
			s.extend(ours, heir)
		}
	}
	for _, ours := range slices.Sorted(maps.Keys(s.gamePaths)) {
		for _, included := range project.Reach(ours) {
			s.extend(ours, included)
		}
	}
}

// edit gives all the shared files, or nil if the game has them as they are.
func (s *share) edit(project *edit.Project) *wire.Edit {
	s.follow(project)
	e := &wire.Edit{Files: map[string][]byte{}}
	for ours, theirs := range s.gamePaths {
		if f := project.File(ours); f != nil {
			e.Files[theirs] = f.Data
		} else {
			e.Removed = append(e.Removed, theirs)
		}
	}
	if maps.EqualFunc(e.Files, s.sent, bytes.Equal) {
		return nil
	}
	s.sent = e.Files
	return e
}

// adoptSetup runs within the server's lock.
func (w *world) adoptSetup(f *folder.Folder) {
	w.mu.Lock()
	setup := w.setup
	w.setup = nil
	w.mu.Unlock()

	w.hub.versions.note(f.Project)
	var strangers, problems []string
	w.share, strangers = newShare(setup.Files, f.Project, w.hub.versions)
	if len(strangers) > 0 {
		problems = append(problems, fmt.Sprintf("its %s is too unlike the folder's to be sent edits; start it with the folder's files", strings.Join(strangers, ", ")))
	}
	if err := f.UseGameCatalogue(setup.Catalogue, slices.Collect(maps.Keys(w.share.gamePaths))); err != nil {
		problems = append(problems, "its catalogue cannot be read: "+err.Error())
	}
	w.sendFiles(f.Project)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stranded = strings.Join(problems, "; ")
}

// sendFiles runs within the server's lock.
func (w *world) sendFiles(project *edit.Project) {
	if w.share == nil {
		return
	}
	if e := w.share.edit(project); e != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.next.Edit = e
		w.hasten()
	}
}
