package main

func Example() {
	main()
	// Output:
	// strike at 1s
	// strike at 3s
	// strike at 5s
}
