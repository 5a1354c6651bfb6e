// Kinome checks, runs, tests and draws tree files, with no game.
//
// Usage:
//
//	kinome COMMAND [FLAGS] [ARGUMENTS]
//
// "kinome help" lists the commands. The exit status is 0 for success, 1 for an error or a failed test, and 2 for a
// wrong call.
package main
