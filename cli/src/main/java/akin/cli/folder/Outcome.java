package akin.cli.folder;

/** What became of a file. */
enum Outcome {
  ADDED,
  UPDATED,
  MOVED,
  UNCHANGED,
  SKIPPED
}
