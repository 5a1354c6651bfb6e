// Package oldsaves has only tests. They load saves that earlier releases wrote, which use the memory of
// every built-in node and every built-in key type, and require that the game goes on as it did then.
package oldsaves
