package main

func Example() {
	main()
	// Output: after 3s the bat is at 81, and the player has 0 health
}
