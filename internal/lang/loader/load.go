package loader

import (
	"fmt"
	"io/fs"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Options says what a load may name.
type Options struct {
	Registry *catalogue.Registry
	// StandIn gives the prototype that runs in place of a game's type. If it is nil, such types
	// must be registered, and `stubs` sections are ignored.
	StandIn func(Use) any
	// Entity gives the entity that a word names. If it is nil, the only entity constant is none.
	Entity func(name string) donburi.Entity
	// OnRead, if set, hears of each file that the load reads or fails to.
	OnRead func(name string, data []byte, err error)
}

// Result is the outcome of one load, with all its problems.
type Result struct {
	// Report holds the problems. A caller that reads more of the files may add to it.
	Report document.Report
	// Trees lists the trees of the named files, and Included those of the files they include.
	Trees, Included []*bt.Tree
	Warnings        bt.Problems

	options Options
	fsys    fs.FS
	parser  document.Parser
	work    int
	pasted  int

	files      map[string]*file
	order      []*file
	firstNames map[string]string
	keyTypes   map[string]catalogue.KeyType
	types      map[string]*declaredType
	schemas    map[string]*schema
	gameKeys   map[string][]*key
	trees      map[string]*tree
	listed     []*tree
	stubs      map[string]*stub

	building     []*tree
	slotDefaults map[*tree]map[*tree]bool // for each default, the trees it needs; nil in the first pass
}

// Load reads the files and all that they include.
func Load(fsys fs.FS, paths []string, options Options) *Result {
	l := &Result{options: options, fsys: fsys, files: map[string]*file{}, types: map[string]*declaredType{},
		schemas: map[string]*schema{}, trees: map[string]*tree{}, stubs: map[string]*stub{}, firstNames: map[string]string{}}
	l.parser.Report = &l.Report
	for _, path := range paths {
		l.open(path, nil, nil).named = true
	}
	l.declareKeyTypes()
	l.declareTypes()
	l.declareStubs()
	l.declareSchemas()
	l.declareTrees()
	l.compileTrees()
	l.reportMissingTypes()
	if l.Report.Count() == 0 {
		l.reportIdleStubs()
		l.warnOfUnusedKeys()
	}
	return l
}

// Section returns a top-level section of one of the loaded files, or nil.
func (l *Result) Section(path, name string) *document.Node {
	return l.files[cleanPath(path)].sections[name]
}

// maxWork bounds what grows faster than the text does, such as many trees that each have many keys.
const (
	maxWork = 4_000_000
	// The work of each key that is inherited, and of each that is declared to the engine.
	inheritWork, declareWork = 8, 20
)

// spend counts work against maxWork, and reports whether there was room for it.
func (l *Result) spend(work int, at *document.Node) bool {
	before := l.work
	if l.work += work; l.work > maxWork && before <= maxWork {
		l.Report.Add(at, fmt.Sprintf("the files are too large: counted for each tree, call and node, they pass the limit of about %d keys and properties", maxWork/declareWork),
			"give each tree only the keys it needs")
	}
	return l.work <= maxWork
}

// maxPasted bounds the memory that the trees take once they run, which a few lines of calls can make huge.
const maxPasted = 300_000

// paste counts a tree against maxPasted, and reports whether there was room for it.
func (l *Result) paste(t *tree) bool {
	if l.pasted > maxPasted {
		return false
	}
	if l.pasted += t.size; l.pasted > maxPasted {
		l.Report.Add(t.at, fmt.Sprintf("the trees are too large with their subtrees pasted in: the limit for one load is %d nodes, attachments and private keys", maxPasted),
			"run parts of them as dynamic subtrees")
	}
	return l.pasted <= maxPasted
}
