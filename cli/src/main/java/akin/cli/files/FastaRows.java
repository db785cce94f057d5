package akin.cli.files;

import static akin.v1.FeatureKind.FEATURE_KIND_STRING;
import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.TextFile.Line;
import akin.common.Limits;
import akin.v1.Item;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.io.BufferedReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads FASTA. A header's first word is the id, and the rest the attribute "description". */
final class FastaRows extends AbstractIterator<Row> {
  /** Letters, a stop, and the gaps of alignments. */
  private static final CharMatcher FOREIGN =
      CharMatcher.inRange('A', 'Z').or(CharMatcher.anyOf("*-.")).negate().precomputed();

  private final PeekingIterator<Line> lines;
  private long number;

  FastaRows(BufferedReader text) {
    lines =
        Iterators.peekingIterator(
            TextFile.lines(text)
                .map(line -> new Line(line.number(), line.text().strip()))
                .filter(line -> !line.text().startsWith(";"))
                .iterator());
  }

  @Override
  protected @Nullable Row computeNext() {
    if (!lines.hasNext()) {
      return endOfData();
    }
    Line header = lines.next();
    checkArgument(
        isHeader(header), "it is not FASTA, since %s does not start with \">\"", header.place());
    StringBuilder sequence = new StringBuilder();
    while (lines.hasNext() && !isHeader(lines.peek())) {
      String letters = lines.next().text();
      // A chromosome is refused without being held in memory.
      if (sequence.length() <= Limits.ITEM_BYTES) {
        sequence.append(CharMatcher.whitespace().removeFrom(letters));
      }
    }
    return new Row(
        number++,
        header.place(),
        () -> item(header.text().substring(1), Ascii.toUpperCase(sequence)));
  }

  private static boolean isHeader(Line line) {
    return line.text().startsWith(">");
  }

  private static Item item(String header, String sequence) {
    List<String> words = Numbers.BLANKS.limit(2).splitToList(header.strip());
    checkArgument(!words.isEmpty(), "the header has no id");
    checkArgument(!sequence.isEmpty(), "no sequence follows the header");
    checkArgument(
        sequence.length() <= Limits.ITEM_BYTES,
        "the sequence is over the limit of %s MiB for an item; cut it into pieces",
        Limits.ITEM_BYTES >> 20);
    int foreign = FOREIGN.indexIn(sequence);
    if (foreign >= 0) {
      throw new IllegalArgumentException(
          "the sequence has \"%c\" at position %d, where a letter should be"
              .formatted(sequence.codePointAt(foreign), foreign + 1));
    }
    Item.Builder item = Parts.item(Parts.of(FEATURE_KIND_STRING, sequence)).setId(words.getFirst());
    if (words.size() > 1) {
      item.putAttributes("description", Attributes.text(words.getLast().strip()));
    }
    return item.build();
  }
}
