// Each feature puts its own commands and panels in place when it is imported. Tabs are in this order.
import "./actions/add.ts";
import "./actions/clipboard.ts";
import "./actions/general.ts";
import "./panels/trees.ts";
import "./panels/palette.ts";
import "./panels/blackboard.ts";
import "./panels/details.ts";
import "./panels/yaml.ts";
import "./panels/problems.ts";
import "./panels/banners.ts";
import "./run/index.ts";

import { listenForShortcuts } from "./app/commands.ts";
import { startNavigation } from "./app/navigation.ts";
import { connect } from "./app/server.ts";
import { buildShell } from "./app/shell.ts";
import { stage } from "./canvas/camera.ts";

buildShell();
listenForShortcuts();
startNavigation();
connect();
stage.focus();
