// The big screen of a sheet that its reader may see by their own right.

import "../history/redraw.js";
import "../history/watch.js";
import { follow } from "./following.js";

follow(document.getElementById("poller"));
