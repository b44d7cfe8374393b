#!/usr/bin/env node
// This file is not built, because a built file would lose its permission to run.
require("../../dist/workbench/cli/main.js");
