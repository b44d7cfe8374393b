// Registered kernels name this path, so it stays here.
import "../workbench/kernel/kernel";
