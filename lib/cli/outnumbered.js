#!/usr/bin/env node
// Users' folders link to this path, so it stays here. Not built: that would lose its run bit.
require("../../dist/workbench/cli/main.js");
