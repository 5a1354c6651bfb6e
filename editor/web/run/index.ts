// All that shows a tree running. Each file puts its own commands and panels in place when it is imported.
import "./stage.ts";
import "./values.ts";
import "./timeline.ts";
import "./inputs.ts";
import "./map.ts";
import "./tests.ts";
import "./agents.ts";
import "./breakpoints.ts";
import "./crowd.ts";
import "./replay.ts";
