package akin.cli;

import picocli.CommandLine;

/** Refuses options that do not go together, with the exit status of a malformed command line. */
record Usage(CommandLine command) {
  void check(boolean condition, String problem) {
    if (!condition) {
      throw new CommandLine.ParameterException(command, problem);
    }
  }
}
