package nodes

import bt "github.com/kinome/kinome/btsystem"

// FinishWithResult is a task that finishes at once, as Succeeded or Failed.
func FinishWithResult(r bt.Result) bt.Node {
	return bt.NewTask(finishWithResult{Result: outcome(r.String())})
}

type finishWithResult struct {
	lastResult
	Result outcome `help:"The result to finish with."`
	result bt.Result
}

func (*finishWithResult) Name() string       { return "FinishWithResult" }
func (*finishWithResult) Icon() string       { return "flag" }
func (f *finishWithResult) Describe() string { return string(f.Result) }

func (f *finishWithResult) Compile(*bt.Compiler) (err error) {
	f.result, err = f.Result.result()
	return err
}

func (f *finishWithResult) Execute(*bt.Context) bt.Result { return f.result }
