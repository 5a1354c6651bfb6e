// Package splice changes a YAML file and leaves the rest of its text as it was.
//
// Parse cuts the text into pieces, and hangs each on the value or entry that it belongs to: the
// comments above an entry, the quotes of a scalar, the spaces round a comma. A caller changes the
// values. Save joins the pieces again, so only new and moved parts are spelt anew, in the file's own
// habits. It then parses what it wrote, and refuses it unless it means what the values do.
package splice
