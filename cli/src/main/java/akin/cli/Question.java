package akin.cli;

import akin.cli.output.Answers.Caption;
import akin.v1.Query;

/**
 * A query, with what to call it.
 *
 * @param culprit goes before an error about it; empty if the error is clear without
 */
record Question(Query query, Caption caption, String culprit) {
  /** Takes the only query of a command. */
  Question(Query query) {
    this(query, new Caption(""), "");
  }
}
