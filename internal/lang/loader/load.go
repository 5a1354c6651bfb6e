package loader

import (
	"fmt"
	"io/fs"

	"github.com/yohamta/donburi"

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
	// Run is the index of the item of `run` whose stubs and entities count, where there are several.
	Run int
	// OnRead, if set, hears of each file that the load reads or fails to.
	OnRead func(name string, data []byte, err error)
}

// loader is one load in progress. Its phases are the calls in [Load].
type loader struct {
	// Report collects the errors and warnings of all phases.
	Report *document.Report

	options Options
	sources
	declarations
	declaredWorld
	compiling
	budget
}

// sources is the files that have been read.
type sources struct {
	fsys       fs.FS
	parser     document.Parser
	files      map[string]*file  // by path
	order      []*file           // as they were opened
	firstNames map[string]string // the first path that led to each file, by the file's identity
}

// declarations is what the files and the game have given names to.
type declarations struct {
	keyTypes       map[string]catalogue.KeyType
	types          map[string]*declaredType
	stubs          map[string]*stub
	stubConditions []string // the names and types of the conditions that have a stand-in
	schemas        map[string]*schema
	gameKeys       map[string][]*key // the keys of all the game's schemas
	trees          map[string]*tree
	listed         []*tree // the files' trees in order, duplicates too
}

// compiling is the state of compileTrees.
type compiling struct {
	building     []*tree                  // the chain of calls that leads to the current tree
	slotDefaults map[*tree]map[*tree]bool // for each default, the trees it needs; nil in the first pass
}

// budget is what has been counted against maxWork and maxPasted.
type budget struct{ work, pasted int }

// Load reads the files and all that they include.
func Load(fsys fs.FS, paths []string, options Options) *Result {
	l := newLoader(fsys, options)
	for _, path := range paths {
		l.open(path, nil, nil).named = true
	}
	l.world = options.Registry
	l.declareKeyTypes()
	l.declareWorld()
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
	return l.result()
}

func newLoader(fsys fs.FS, options Options) *loader {
	report := &document.Report{}
	composer, _ := fsys.(document.Composer)
	return &loader{
		Report:  report,
		options: options,
		sources: sources{fsys: fsys, parser: document.Parser{Report: report, Composer: composer}, files: map[string]*file{}, firstNames: map[string]string{}},
		declarations: declarations{
			types: map[string]*declaredType{}, stubs: map[string]*stub{}, schemas: map[string]*schema{}, trees: map[string]*tree{},
		},
	}
}

// maxWork bounds what grows faster than the text does, such as many trees that each have many keys.
const (
	maxWork = 4_000_000
	// The work of each key that is inherited, and of each that is declared to the engine.
	inheritWork, declareWork = 8, 20
)

// spend counts work against maxWork, and reports whether there was room for it.
func (l *loader) spend(work int, at *document.Node) bool {
	before := l.work
	l.work += work
	if l.work > maxWork && before <= maxWork {
		l.Report.Add(at, fmt.Sprintf("the files are too large: counted for each tree, call and node, they pass the limit of about %d keys and properties", maxWork/declareWork),
			"give each tree only the keys it needs")
	}
	return l.work <= maxWork
}

// maxPasted bounds the memory that the trees take once they run, which a few lines of calls can make huge.
const maxPasted = 300_000

// paste counts a tree against maxPasted, and reports whether there was room for it.
func (l *loader) paste(t *tree) bool {
	if l.pasted > maxPasted {
		return false
	}
	l.pasted += t.size
	if l.pasted > maxPasted {
		l.Report.Add(t.at, fmt.Sprintf("the trees are too large with their subtrees pasted in: the limit for one load is %d nodes, attachments and private keys", maxPasted),
			"run parts of them as dynamic subtrees")
	}
	return l.pasted <= maxPasted
}
