#!/usr/bin/env node
import { runAndExit } from './run.ts';

await runAndExit(process.argv.slice(2));
