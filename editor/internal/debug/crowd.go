package debug

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/record"
)

type crowdView struct {
	Agents int        `json:"agents"`
	Rows   []crowdRow `json:"rows"`
	Awake  []waker    `json:"awake,omitempty"`
	// Counting is set until the game has sent its counts.
	Counting bool `json:"counting,omitempty"`
}

type crowdRow struct {
	ID      string  `json:"id"`
	Title   string  `json:"title"`
	Depth   int     `json:"depth"`
	Now     int     `json:"now,omitempty"`
	Entered int     `json:"entered,omitempty"`
	Failed  int     `json:"failed,omitempty"`
	Aborted int     `json:"aborted,omitempty"`
	Refused int     `json:"refused,omitempty"`
	Cost    float64 `json:"cost,omitempty"`
}

type waker struct {
	moment.Link
	Above  string `json:"above,omitempty"`
	Agents int    `json:"agents"`
	Why    string `json:"why"`
}

var whyAwake = map[bt.Kind]string{
	bt.KindTask: "ticks", bt.KindComposite: "is polled", bt.KindDecorator: "is polled", bt.KindService: "runs",
}

// crowd lays the agents of the tree Of over the open Tree, which is that or one that it calls.
func (d *debugger) crowd(f *folder.Folder, in struct{ Source, Of, Tree string }) (crowdView, error) {
	w, err := d.world(in.Source)
	if err != nil {
		return crowdView{}, err
	}
	census := record.Census{Tree: in.Of}
	if open, err := f.Project.Tree(in.Tree); err == nil {
		census.Within = open.Name
	}
	crowd := w.Crowd(census)
	view := crowdView{Agents: crowd.Agents, Rows: []crowdRow{}, Counting: crowd.Tree == nil}
	if crowd.Tree == nil {
		return view, nil
	}
	binding, _, _ := d.bind(f.Project, crowd.Tree, in.Tree)
	if open := d.running.find(in.Tree); open != nil && open.Name == crowd.Tree.Name {
		binding = moment.BindWhole(in.Tree, crowd.Tree) // one agent's slots may hold other trees than the crowd's
	}
	view.Rows = rowsOf(crowd, binding.Nodes(in.Tree))
	for _, w := range crowd.Awake {
		if w.Index >= 0 && w.Index < len(crowd.Tree.Places) {
			link := moment.Link{Name: w.Name, Target: binding.Link(crowd.Tree.Places[w.Index]).Target}
			view.Awake = append(view.Awake, waker{link, w.Above, w.Agents, whyAwake[w.Kind]})
		}
	}
	return view, nil
}

func rowsOf(crowd control.Crowd, nodes []moment.Node) []crowdRow {
	rows := make([]crowdRow, len(nodes))
	for i, node := range nodes {
		row := crowdRow{ID: node.ID, Title: node.Places[0].Name, Depth: node.Depth}
		for _, p := range node.Places {
			count := at(crowd.Counts, p)
			row.Now += count.Now
			row.Entered += count.Entered
			row.Failed += count.Failed
			row.Aborted += count.Aborted
			row.Refused += count.Refused
			row.Cost += float64(costOf(crowd, p, node.Calls)) / float64(time.Microsecond)
		}
		rows[i] = row
	}
	return rows
}

// costOf counts a node's attachments, and for a call all that is beneath it, since that has no rows of its own.
func costOf(crowd control.Crowd, node *record.Place, isCall bool) (cost time.Duration) {
	for _, p := range node.Stack() {
		cost += at(crowd.Costs, p)
	}
	for _, child := range node.Children {
		if isCall {
			cost += costOf(crowd, child, true)
		}
	}
	return cost
}

func at[T any](byIndex []T, p *record.Place) (value T) {
	if p.Index < len(byIndex) {
		return byIndex[p.Index]
	}
	return value
}
