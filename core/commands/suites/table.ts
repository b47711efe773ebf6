import {
  createSuite,
  deleteSuite,
  inspectSuite,
  listSuites,
  readSuite,
  restoreSuite,
  saveSuite,
} from './editing-commands.ts';
import { mergeSuite } from './merge-command.ts';
import { runSuiteCommand, startSuite, watchSuite } from './run-commands.ts';

export const SUITE_COMMANDS = {
  'suite.list': listSuites,
  'suite.read': readSuite,
  'suite.inspect': inspectSuite,
  'suite.save': saveSuite,
  'suite.create': createSuite,
  'suite.delete': deleteSuite,
  'suite.restore': restoreSuite,
  'suite.run': runSuiteCommand,
  'suite.merge': mergeSuite,
  'suite.start': startSuite,
  'suite.watch': watchSuite,
};
