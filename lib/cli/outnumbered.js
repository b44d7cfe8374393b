#!/usr/bin/env node
// Committed rather than built, because a rebuilt file loses its run bit.
require("../../dist/cli/main.js");
