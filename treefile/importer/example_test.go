package importer_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/kinome/kinome/treefile/importer"
)

func ExampleImport() {
	files := fstest.MapFS{"guard.xml": {Data: []byte(`
		<root BTCPP_format="4">
		  <BehaviorTree ID="Guard">
		    <ReactiveSequence>
		      <Condition ID="IsAwake"/>
		      <Patrol route="{route}" speed="1.5"/>
		    </ReactiveSequence>
		  </BehaviorTree>
		</root>`)}}

	result, err := importer.Import("guard.xml", importer.Options{FS: files})
	if err != nil {
		log.Fatal(err)
	}
	for _, note := range result.Notes {
		log.Print(note)
	}
	fmt.Printf("%s", result.YAML)
	// Output:
	// # Imported from guard.xml (BehaviorTree.CPP).
	// format: 1
	// trees:
	//   Guard:
	//     keys:
	//       route: string
	//     root:
	//       type: Patrol
	//       name: Patrol
	//       route: $route
	//       speed: 1.5
	//       decorators:
	//         - {type: IsAwake, aborts: self}
	// types:
	//   IsAwake: {kind: decorator}
	//   Patrol:
	//     kind: task
	//     properties:
	//       route: string
	//       speed: float
}
