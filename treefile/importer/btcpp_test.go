package importer_test

import "testing"

const (
	slow     = "{after: 100ms}"
	slowFail = "{after: 100ms, result: failed}"
	fail     = "{result: failed}"
	endless  = "{after: never}"
	setX     = "{update: 1, set: {x: true}}"
)

func checkXML(t *testing.T, format string, behaviours []behaviour) {
	t.Helper()
	for _, b := range behaviours {
		t.Run(b.name, func(t *testing.T) { b.check(t, xmlFile(format, b.tree)) })
	}
}

const (
	v3     = `BTCPP_format="3"`
	v4     = `BTCPP_format="4"`
	yields = "it yields after a child that ends at once"
)

func TestXMLControls(t *testing.T) {
	const ifX = `<ScriptCondition code="x"/>`
	checkXML(t, v4, []behaviour{
		{name: "Sequence", tree: `<Sequence><A/><Action ID="B"/><C/></Sequence>`, stubs: "B: " + slowFail, trace: "1A 1A+ 1B 2B- 2no"},
		{name: "Fallback", tree: `<Fallback><A/><B/><C/></Fallback>`, stubs: "A: " + fail + ", B: " + slow, trace: "1A 1A- 1B 2B+ 2ok"},
		{name: "AsyncSequence", tree: `<AsyncSequence><A/><B/></AsyncSequence>`, trace: "1A 1A+ 1B 1B+ 1ok", note: yields},
		{name: "AsyncFallback", tree: `<AsyncFallback><A/><B/></AsyncFallback>`, stubs: "A: " + fail, trace: "1A 1A- 1B 1B+ 1ok", note: yields},
		{name: "ReactiveSequence", tree: `<ReactiveSequence>` + ifX + `<A/></ReactiveSequence>`, stubs: "A: " + endless,
			events: setX + ", {update: 3, set: {x: false}}", trace: "1A 3A! 3no"},
		{name: "ReactiveFallback", tree: `<ReactiveFallback>` + ifX + `<A/></ReactiveFallback>`, stubs: "A: " + endless,
			events: "{update: 3, set: {x: true}}", trace: "1A 3A! 3ok"},
		{name: "a ReactiveFallback that has failed hears nothing", tree: `<Fallback><ReactiveFallback>` + ifX + `<A/></ReactiveFallback><B/></Fallback>`,
			stubs: "A: " + fail + ", B: " + endless, events: "{update: 3, set: {x: true}}", trace: "1A 1A- 1B"},
		{name: "an earlier script is polled", tree: `<ReactiveSequence><Script code="n += 1"/><ScriptCondition code="n < 3"/><A/></ReactiveSequence>`,
			stubs: "A: " + endless, trace: "1A 3A! 3no"},
		{name: "an earlier action is noted", tree: `<ReactiveSequence><A/><B/></ReactiveSequence>`, stubs: "B: " + slow,
			trace: "1A 1A+ 1B 2B+ 2ok", note: "ReactiveSequence: while a later child runs, it does not try again A"},
		{name: "an earlier action is polled on request", poll: true, tree: `<ReactiveSequence><A/><B/></ReactiveSequence>`,
			stubs: "A: {result: [succeeded, succeeded, failed]}, B: " + endless, trace: "1A 1A+ 1B 2A 2A+ 3A 3A- 3B! 3no"},
		{name: "a condition in a subtree is observed", tree: `<ReactiveSequence><SubTree ID="S" y="{x}"/><A/></ReactiveSequence> | ` +
			`<BehaviorTree ID="S"><Inverter><ScriptCondition code="y"/></Inverter></BehaviorTree>`,
			stubs: "A: " + endless, events: "{update: 2, set: {x: true}}", trace: "1A 2A! 2no"},
		{name: "a game's condition is observed", tree: `<ReactiveSequence><Condition ID="Safe"/><A k="{x}" _skipIf="!x"/></ReactiveSequence>`,
			stubs: "Safe: {passes: $x}, A: " + endless, events: setX + ", {update: 2, set: {x: false}}", trace: "1A 2A! 2no"},
		{name: "SequenceWithMemory", tree: `<RetryUntilSuccessful num_attempts="2"><SequenceWithMemory><A/><B/></SequenceWithMemory></RetryUntilSuccessful>`,
			stubs: "B: {result: [failed, succeeded]}", trace: "1A 1A+ 1B 1B- 1B 1B+ 1ok", note: "SequenceWithMemory"},
		{name: "SequenceWithMemory after a halt", tree: haltedOnce("SequenceWithMemory"), stubs: "B: " + endless, trace: "1A 1A+ 1B 3B! 3B 5B! 5no", note: yields},
		{name: "Parallel", tree: `<Parallel><A/><B/></Parallel>`, stubs: "A: " + slow, trace: "1A 1B 1B+ 2A+ 2ok"},
		{name: "Parallel fails at the first failure", tree: `<Parallel success_count="2"><A/><B/><C/></Parallel>`,
			stubs: "A: " + endless + ", B: " + slowFail, trace: "1A 1B 1C 1C+ 2B- 2A! 2no"},
		{name: "Parallel fails within a tick", tree: `<Parallel success_count="1" failure_count="2"><AlwaysFailure/><AlwaysFailure/><AlwaysSuccess/></Parallel>`, trace: "1no"},
		{name: "Parallel bears failures", tree: `<Parallel success_count="1" failure_count="-1"><A/><B/></Parallel>`,
			stubs: "A: " + fail + ", B: " + slow, trace: "1A 1A- 1B 2B+ 2ok"},
		{name: "Parallel of one and one", tree: `<Parallel success_count="1"><A/><B/></Parallel>`,
			stubs: "A: " + endless + ", B: " + slowFail, trace: "1A 1B 2B- 2A! 2no"},
		{name: "ParallelAll", tree: `<ParallelAll><A/><B/></ParallelAll>`, stubs: "A: " + fail + ", B: " + slow, trace: "1A 1A- 1B 2B+ 2no"},
		{name: "ParallelAll bears failures", tree: `<ParallelAll max_failures="2"><A/><B/></ParallelAll>`, stubs: "A: " + fail, trace: "1A 1A- 1B 1B+ 1ok"},
		{name: "IfThenElse", tree: `<IfThenElse><A/><B/><C/></IfThenElse>`, stubs: "B: " + fail, trace: "1A 1A+ 1B 1B- 1no"},
		{name: "IfThenElse without else", tree: `<IfThenElse><A/><B/></IfThenElse>`, stubs: "A: " + fail, trace: "1A 1A- 1no"},
		{name: "WhileDoElse", tree: `<WhileDoElse>` + ifX + `<A/><B/></WhileDoElse>`, stubs: "A: " + endless + ", B: " + endless,
			events: "{update: 2, set: {x: true}}, {update: 4, set: {x: false}}", trace: "1B 2B! 2A 4A! 4B"},
		{name: "WhileDoElse with an action as its test", tree: `<WhileDoElse><T/><A/><B/></WhileDoElse>`,
			stubs: "T: {result: [succeeded, failed]}, A: " + endless, trace: "1T 1T+ 1A 2T 2T- 2A! 2B 2B+ 2ok", note: "its test is run again"},
		{name: "Switch2", tree: `<Switch2 variable="{v}" case_1="a" case_2="b"><A/><B/><C/></Switch2>`,
			stubs: "A: " + slowFail + ", B: " + endless + ", C: " + endless, events: "{update: 2, set: {v: b}}, {update: 3, set: {v: a}}",
			trace: "1C 2C! 2B 3B! 3A 4A- 4no"},
		{name: "Switch6", tree: `<Switch6 variable="{v}" case_1="1" case_2="2" case_3="3" case_4="4" case_5="5" case_6="6"><A/><A/><A/><A/><A/><B/><C/></Switch6>`,
			events: "{update: 1, set: {v: 6}}", trace: "1B 1B+ 1ok"},
		{name: "TryCatch", tree: `<TryCatch><A/><B/><C/></TryCatch>`, stubs: "A: " + fail + ", C: " + slow, trace: "1A 1A- 1C 2C+ 2no"},
		{name: "TryCatch with nothing to catch", tree: `<TryCatch><A/><B/><C/></TryCatch>`, trace: "1A 1A+ 1B 1B+ 1ok"},
		{name: "no children", tree: `<Fallback/>`, trace: "1no", note: "it has no children"},
	})
}

func haltedOnce(sequence string) string {
	return `<RetryUntilSuccessful num_attempts="2"><Timeout msec="200"><` + sequence + `><A/><B/></` + sequence + `></Timeout></RetryUntilSuccessful>`
}

func TestXMLDecoratorsAndLeaves(t *testing.T) {
	const twice = `<Repeat num_cycles="2">`
	checkXML(t, v4, []behaviour{
		{name: "Inverter", tree: `<Inverter><A/></Inverter>`, trace: "1A 1A+ 1no"},
		{name: "ForceSuccess", tree: `<ForceSuccess><AlwaysFailure/></ForceSuccess>`, trace: "1ok"},
		{name: "ForceFailure", tree: `<ForceFailure><AlwaysSuccess/></ForceFailure>`, trace: "1no"},
		{name: "Repeat", tree: twice + `<A/></Repeat>`, trace: "1A 1A+ 1A 1A+ 1ok", note: yields},
		{name: "Repeat stops at a failure", tree: `<Repeat num_cycles="-1"><A/></Repeat>`,
			stubs: "A: {after: 100ms, result: [succeeded, failed]}", trace: "1A 2A+ 2A 3A- 3no", note: spins},
		{name: "Repeat 0 times", tree: `<Repeat num_cycles="0"><A/></Repeat>`, trace: "1ok"},
		{name: "Repeat tests its child's conditions in each round", tree: `<Repeat num_cycles="5"><A _failureIf="x"/></Repeat>`,
			stubs: "A: " + slow, events: "{update: 2, set: {x: true}}", trace: "1A 2A+ 2no", note: yields},
		{name: "Repeat from a key", tree: `<Sequence><Script code="n := 2"/><Repeat num_cycles="{n}"><A/></Repeat></Sequence>`,
			trace: "1A 1A+ 1A 1A+ 1ok", note: "must hold 1 or more"},
		{name: "RetryUntilSuccessful", tree: `<RetryUntilSuccessful num_attempts="2"><A/></RetryUntilSuccessful>`, stubs: "A: " + fail, trace: "1A 1A- 1A 1A- 1no", note: yields},
		{name: "KeepRunningUntilFailure", tree: `<KeepRunningUntilFailure><A/></KeepRunningUntilFailure>`,
			stubs: "A: {after: 100ms, result: [succeeded, failed]}", trace: "1A 2A+ 3A 4A- 4no"},
		{name: "Timeout", tree: `<Timeout msec="250"><A/></Timeout>`, stubs: "A: " + endless, trace: "1A 4A! 4no"},
		{name: "Timeout of 0", tree: `<Timeout msec="0"><A/></Timeout>`, stubs: "A: " + slow, trace: "1A 2A+ 2ok"},
		{name: "Delay", tree: `<Delay delay_msec="200"><A/></Delay>`, trace: "3A 3A+ 3ok"},
		{name: "Sleep", tree: `<Sleep msec="300"/>`, trace: "4ok"},
		{name: "Sleep of 0", tree: `<Sleep msec="0"/>`, trace: "1ok"},
		{name: "Sleep from a key", tree: `<Sequence><Script code="t := 200"/><Sleep msec="{t}"/></Sequence>`, trace: "3ok", note: "is a duration"},
		{name: "RunOnce", tree: twice + `<Sequence><RunOnce><A/></RunOnce><B/></Sequence></Repeat>`, trace: "1A 1A+ 1B 1B+ 1B 1B+ 1ok", note: yields},
		{name: "RunOnce repeats its result", tree: twice + `<Fallback><RunOnce then_skip="false"><A/></RunOnce><B/></Fallback></Repeat>`,
			trace: "1A 1A+ 1ok", note: yields},
		{name: "Precondition", tree: `<Precondition if="x"><A/></Precondition>`, trace: "1no"},
		{name: "Precondition is tested once", tree: `<Precondition if="!x"><A/></Precondition>`, stubs: "A: " + slow,
			events: "{update: 2, set: {x: true}}", trace: "1A 2A+ 2ok"},
		{name: "Precondition else SUCCESS", tree: `<Precondition if="x" else="SUCCESS"><A/></Precondition>`, trace: "1ok"},
		{name: "Precondition else RUNNING", tree: `<Precondition if="x" else="RUNNING"><A/></Precondition>`,
			events: "{update: 3, set: {x: true}}", trace: "3A 3A+ 3ok"},
		{name: "LoopInt", tree: `<LoopInt queue="4;7" value="{v}"><IfThenElse><ScriptCondition code="v == 4"/><A/><B/></IfThenElse></LoopInt>`,
			trace: "1A 1A+ 2B 2B+ 3ok"},
		{name: "LoopDouble", tree: `<LoopDouble queue="0.5;2;0.1" value="{v}"><A _failureIf="v > 1"/></LoopDouble>`, trace: "1A 1A+ 2no"},
		{name: "LoopBool", tree: `<LoopBool queue="false;true" value="{v}" if_empty="FAILURE"><A _successIf="!v"/></LoopBool>`, trace: "2A 2A+ 3no"},
		{name: "LoopString", tree: `<LoopString queue="1;b" value="{v}"><A _successIf="v == 'b'"/></LoopString>`, trace: "1A 1A+ 3ok"},
		{name: "a queue in a key", tree: `<LoopInt queue="{q}" value="{v}"><A/></LoopInt>`, trace: "1A 1A+ 1ok", note: "Kinome has no queues"},
		{name: "SkipUnlessUpdated", tree: twice + `<Sequence><SkipUnlessUpdated entry="{v}"><A/></SkipUnlessUpdated><B/></Sequence></Repeat>`,
			events: "{update: 1, set: {v: 1}}", trace: "1A 1A+ 1B 1B+ 1B 1B+ 1ok", note: "counts as an update"},
		{name: "WaitValueUpdate", tree: `<WaitValueUpdate entry="v"><A/></WaitValueUpdate>`, events: "{update: 3, set: {v: 1}}",
			trace: "3A 3A+ 3ok", note: "counts as an update"},
		{name: "WasEntryUpdated", tree: twice + `<WasEntryUpdated entry="v"/></Repeat>`, events: "{update: 1, set: {v: 1}}",
			trace: "1no", note: "counts as an update"},
		{name: "Script and ScriptCondition", tree: `<Sequence><Script code="a := 2; b := a; s := 'x y'"/>` +
			`<ScriptCondition code="1 < b <= 2 && !(s != 'x y') && (a == -1 || a == 0x2)"/></Sequence>`, trace: "1ok"},
		{name: "a script on bits", tree: `<ScriptCondition code="a & 2"/>`, stubs: "ScriptCondition: {passes: true}",
			trace: "1ok", note: `"a & 2" is not translated`},
		{name: "instant rounds take no time", tree: `<Timeout msec="100"><Repeat num_cycles="300"><Script code="n += 1"/></Repeat></Timeout><ScriptCondition code="n == 300"/>`,
			trace: "1ok", note: yields},
		{name: "conditions are looked at between instant children", tree: `<ReactiveSequence><ScriptCondition code="!x"/>` +
			`<SequenceWithMemory><Script code="x := true"/><Script code="y := true"/></SequenceWithMemory></ReactiveSequence>`, trace: "1no", note: yields},
		{name: "KeepRunningUntilFailure outlasts a skip", tree: `<KeepRunningUntilFailure><A _skipIf="!x"/></KeepRunningUntilFailure>`,
			events: "{update: 2, set: {x: true}}, {update: 3, set: {x: false}}, {update: 5, set: {x: true}}, {update: 6, set: {x: false}}", trace: "2A 2A+ 5A 5A+"},
		{name: "a queue outlasts a skip", tree: `<LoopInt queue="1;2"><A _skipIf="!x"/></LoopInt>`, events: "{update: 2, set: {x: true}}", trace: "2A 2A+ 3ok"},
		{name: "an odd number", tree: `<Sleep msec="1,5"/>`, events: "{update: 1, set: {msec: 150ms}}", trace: "3ok", note: `msec is "1,5"`},
		{name: "an odd status", tree: `<Precondition if="x" else="NO"><A/></Precondition>`, trace: "1no", note: `else="NO" is not SUCCESS`},
		{name: "an odd flag", tree: `<RunOnce then_skip="yes"><A/></RunOnce>`, trace: "1A 1A+ 1ok", note: `then_skip="yes" is not true or false`},
		{name: "an odd threshold", tree: `<Parallel success_count="all"><A/></Parallel>`, trace: "1A 1A+ 1ok", note: `success_count="all" is not a whole number`},
		{name: "an odd item", tree: `<LoopInt queue="1;two" value="{v}"><A _successIf="v"/></LoopInt>`, trace: "2A 2A+ 3ok", note: `"two" in queue is no int`},
		{name: "a key named by a key", tree: `<SetBlackboard value="1" output_key="{which}"/>`, trace: "1ok", note: `named by the text in "which"`},
		{name: "a script in a key", tree: `<Script code="{orders}"/>`, events: "{update: 1, set: {orders: 'a := 1'}}", trace: "1Script 1Script+ 1ok", note: "is not translated"},
		{name: "SetBlackboard", tree: `<Sequence><SetBlackboard value="5" output_key="a"/><SetBlackboard value="{a}" output_key="b"/>` +
			`<ScriptCondition code="b == 5"/></Sequence>`, trace: "1ok"},
		{name: "UnsetBlackboard", tree: `<Sequence><UnsetBlackboard key="x"/><ScriptCondition code="x"/></Sequence>`, events: setX,
			trace: "1no", note: "set to zero"},
	})
}

func TestXMLPreAndPostConditions(t *testing.T) {
	checkXML(t, v4, []behaviour{
		{name: "their order", tree: `<A _skipIf="x" _successIf="x" _failureIf="x"/>`, events: setX, trace: "1no"},
		{name: "_successIf", tree: `<A _successIf="x"/>`, events: setX, trace: "1ok"},
		{name: "_successIf leaves a failure alone", tree: `<A _successIf="x"/>`, stubs: "A: " + fail, trace: "1A 1A- 1no"},
		{name: "a Fallback steps over a skip", tree: `<Fallback><A _skipIf="x"/><B/></Fallback>`, events: setX, trace: "1B 1B+ 1ok"},
		{name: "a Sequence of skips is skipped", tree: `<Fallback><Sequence><A _skipIf="x"/><A _skipIf="x"/></Sequence><B/></Fallback>`,
			events: setX, trace: "1B 1B+ 1ok"},
		{name: "decorators forward a skip", tree: `<Sequence><ForceFailure><Inverter><A _skipIf="x"/></Inverter></ForceFailure><B/></Sequence>`,
			events: setX, trace: "1B 1B+ 1ok"},
		{name: "a subtree forwards a skip", tree: `<Fallback><SubTree ID="S" y="{x}"/><B/></Fallback> | <BehaviorTree ID="S"><A _skipIf="y"/></BehaviorTree>`,
			events: setX, trace: "1B 1B+ 1ok"},
		{name: "_while", tree: `<Sequence><A _while="!x"/><B/></Sequence>`, stubs: "A: " + endless, events: "{update: 3, set: {x: true}}",
			trace: "1A 3A! 3B 3B+ 3ok"},
		{name: "a late skip is noted", tree: `<Fallback><Sequence><A _while="!x"/><A _skipIf="x"/></Sequence><B/></Fallback>`, stubs: "A: " + endless,
			events: "{update: 2, set: {x: true}}", trace: "1A 2A! 2ok", note: "counts as succeeded, not as skipped"},
		{name: "_onFailure, then _post", tree: `<Sequence><Inverter><A _onSuccess="a := 1" _onFailure="a := 2" _post="b := a"/></Inverter>` +
			`<ScriptCondition code="b == 2"/></Sequence>`, stubs: "A: " + fail, trace: "1A 1A- 1ok"},
		{name: "_onSuccess follows _successIf", tree: `<Sequence><A _successIf="x" _onSuccess="y := true"/><ScriptCondition code="y"/></Sequence>`,
			events: setX, trace: "1ok"},
		{name: "_post does not follow a skip", tree: `<Sequence><A _skipIf="x" _post="y := true"/><ScriptCondition code="y"/></Sequence>`,
			events: setX, trace: "1no"},
		{name: "_onHalted", tree: `<A _onHalted="y := true"/>`, trace: "1A 1A+ 1ok", note: "declared OnHalted"},
	})
}

func TestXMLSubtrees(t *testing.T) {
	const writer = ` | <BehaviorTree ID="S"><Script code="k := 1; _p := 1; @g := 1"/></BehaviorTree>`
	call := func(call, then string) string {
		return `<Sequence>` + call + `<ScriptCondition code="` + then + `"/></Sequence>` + writer
	}
	checkXML(t, v4, []behaviour{
		{name: "a blackboard of its own", tree: call(`<SubTree ID="S"/>`, "k == 0 && _p == 0 && g == 1"), trace: "1ok"},
		{name: "remapping", tree: call(`<SubTree ID="S" k="{m}"/>`, "m == 1 && k == 0"), trace: "1ok"},
		{name: "the same name", tree: call(`<SubTree ID="S" k="{=}"/>`, "k == 1"), trace: "1ok"},
		{name: "_autoremap", tree: call(`<SubTree ID="S" _autoremap="true"/>`, "k == 1 && _p == 0"), trace: "1ok"},
		{name: "literals and model defaults", tree: `<SubTree ID="S" a="3"/> | <BehaviorTree ID="S"><ScriptCondition code="a == 3 && b == 'x'"/></BehaviorTree>` +
			`<TreeNodesModel><SubTree ID="S"><input_port name="a" default="1"/><input_port name="b" default="x"/></SubTree></TreeNodesModel>`, trace: "1ok"},
		{name: "each call has its own keys", tree: `<Sequence><SubTree ID="S"/><SubTree ID="S"/><ScriptCondition code="n == 0"/></Sequence> | ` +
			`<BehaviorTree ID="S"><Sequence><Script code="n += 1"/><ScriptCondition code="n == 1"/></Sequence></BehaviorTree>`, trace: "1ok"},
		{name: "a key and the root's key of that name", tree: `<Sequence><SubTree ID="S"/><ScriptCondition code="k == 2"/></Sequence> | ` +
			`<BehaviorTree ID="S"><SubTree ID="T"/></BehaviorTree><BehaviorTree ID="T"><Script code="@k := 2; k := 'own'"/></BehaviorTree>`, trace: "1ok", note: "another type"},
		{name: "defined elsewhere", tree: `<SubTree ID="S"/>`, trace: "1S 1S+ 1ok", note: "defined elsewhere"},
		{name: "the last definition wins", tree: `<SubTree ID="S"/> | <BehaviorTree ID="S"><A/></BehaviorTree><BehaviorTree ID="S"><B/></BehaviorTree>`,
			trace: "1B 1B+ 1ok", note: "replaces it"},
	})
	checkXML(t, v3, []behaviour{
		{name: "v3 keys have no braces", tree: call(`<SubTree ID="S" k="m"/>`, "m == 1"), trace: "1ok"},
		{name: "__shared_blackboard", tree: call(`<SubTree ID="S" __shared_blackboard="true"/>`, "k == 1 && _p == 1"), trace: "1ok"},
		{name: "a tree's name as a tag", tree: call(`<S k="m"/>`, "m == 1"), trace: "1ok", note: "taken for a call"},
		{name: "SubTreePlus", tree: call(`<SubTreePlus ID="S" k="5" __autoremap="1"/>`, "k == 0 && _p == 1"), trace: "1ok"},
	})
}

func TestXMLVersion3(t *testing.T) {
	checkXML(t, v3, []behaviour{
		{name: "SequenceStar", tree: `<RetryUntilSuccesful num_attempts="2"><SequenceStar><A/><B/></SequenceStar></RetryUntilSuccesful>`, //nolint:misspell // an old name
			stubs: "B: {result: [failed, succeeded]}", trace: "1A 1A+ 1B 1B- 1B 1B+ 1ok"},
		{name: "SequenceStar after a halt", tree: haltedOnce("SequenceStar"), stubs: "B: " + endless, trace: "1A 1A+ 1B 3B! 3A 3A+ 3B 5B! 5no"},
		{name: "FallbackStar", tree: `<FallbackStar><A/><B/></FallbackStar>`, stubs: "A: " + slowFail, trace: "1A 2A- 2B 2B+ 2ok"},
		{name: "Parallel", tree: `<Parallel success_threshold="1" failure_threshold="2"><A/><B/></Parallel>`,
			stubs: "A: " + fail + ", B: " + slow, trace: "1A 1A- 1B 2B+ 2ok"},
		{name: "BlackboardCheckInt", tree: `<BlackboardCheckInt value_A="{v}" value_B="0" return_on_mismatch="SUCCESS"><A/></BlackboardCheckInt>`,
			stubs: "A: " + endless, events: "{update: 2, set: {v: 1}}", trace: "1A 2A! 2ok"},
		{name: "BlackboardCheckDouble", tree: `<BlackboardCheckDouble value_A="{v}" value_B="0.5" return_on_mismatch="RUNNING"><A/></BlackboardCheckDouble>`,
			events: "{update: 2, set: {v: 0.5}}", trace: "2A 2A+ 2ok"},
		{name: "BlackboardCheckString", tree: `<BlackboardCheckString value_A="1" value_B="1.0"><A/></BlackboardCheckString>`, trace: "1no"},
		{name: "BlackboardCheckBool", tree: `<BlackboardCheckBool value_A="{x}" value_B="true"><A/></BlackboardCheckBool>`, events: setX, trace: "1A 1A+ 1ok"},
	})
}

func TestNav2(t *testing.T) {
	const recovery = `<RecoveryNode><A/><B/></RecoveryNode>`
	checkXML(t, v4, []behaviour{
		{name: "RecoveryNode recovers", tree: recovery, stubs: "A: {after: 100ms, result: [failed, succeeded]}", trace: "1A 2A- 2B 2B+ 2A 3A+ 3ok"},
		{name: "RecoveryNode runs out", tree: recovery, stubs: "A: " + slowFail, trace: "1A 2A- 2B 2B+ 2A 3A- 3no"},
		{name: "RecoveryNode fails to recover", tree: recovery, stubs: "A: " + fail + ", B: " + fail, trace: "1A 1A- 1B 1B- 1no"},
		{name: "RoundRobin", tree: `<Repeat num_cycles="3"><RoundRobin><A/><B/><C/></RoundRobin></Repeat>`, stubs: "B: " + slowFail,
			trace: "1A 1A+ 1B 2B- 2C 2C+ 2A 2A+ 2ok", note: "keeps its place"},
		{name: "PipelineSequence", tree: `<PipelineSequence><A/><B/></PipelineSequence>`, trace: "1A 1A+ 1B 1B+ 1ok", note: "do not run again"},
		{name: "RateController", tree: `<RateController hz="1"><A/></RateController>`, trace: "1A 1A+ 1ok", note: "nothing is throttled"},
	})
}

func TestAFileWithNoFormatIsReadByItsContents(t *testing.T) {
	const callee = ` | <BehaviorTree ID="S"><SetBlackboard output_key="t" value="written"/></BehaviorTree>`
	const call = `<SubTree ID="S" t="m"/><Switch2 variable="{m}" case_1="written" case_2="other"><Key/><A/><Text/></Switch2>`
	checkXML(t, "", []behaviour{
		{name: "version 4", tree: `<Sleep msec="0"/>` + call + callee, trace: "1Text 1Text+ 1ok", note: "it uses Sleep, so it is read as version 4"},
		{name: "version 3", tree: `<FallbackStar>` + `<AlwaysSuccess/></FallbackStar>` + call + callee, trace: "1Key 1Key+ 1ok", note: "it uses FallbackStar, so it is read as version 3"},
		{name: "braces in a call", tree: `<SubTree ID="S" t="{n}"/>` + call + callee, trace: "1Text 1Text+ 1ok", note: "a {key} in a SubTree, so it is read as version 4"},
		{name: "either", tree: call + callee, trace: "1Key 1Key+ 1ok", note: "nothing in it tells the version"},
	})
	checkXML(t, `BTCPP_format="4.0"`, []behaviour{{name: "a minor version", tree: call + callee, trace: "1Text 1Text+ 1ok"}})
}
