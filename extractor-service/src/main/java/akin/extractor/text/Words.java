package akin.extractor.text;

import static akin.common.Errors.invalid;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.List;

/** The words of each passage of a document. */
public final class Words implements Descriptor.OfDocuments {
  /** They take a third of an item, and leave the rest to a model. */
  private static final int PARTS = 640;

  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("words")
          .setExtractor("words")
          .setExtractorVersion(1)
          .setDimension(SimHash.BITS)
          .setDistance("hamming")
          .setScale(1900)
          .build();

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return parts(Document.of(media).runs(PARTS));
  }

  @Override
  public Clue example(Media media) {
    return Clues.of(parts(Document.of(media).exampleRuns(PARTS)));
  }

  @Override
  public Clue interpret(Cue cue) {
    if (!cue.hasWords()) {
      return Clues.NONE;
    }
    Multiset<String> terms = HashMultiset.create();
    Terms.count(Prose.of(cue), terms);
    if (terms.isEmpty()) {
      throw invalid("the cue has no words, only punctuation");
    }
    return Clues.of(List.of(SimHash.of(terms)));
  }

  private static List<FeatureValue> parts(List<List<Passage>> runs) {
    List<FeatureValue> parts = new ArrayList<>();
    for (List<Passage> run : runs) {
      Multiset<String> terms = HashMultiset.create();
      run.forEach(passage -> Terms.count(passage.text(), terms));
      if (!terms.isEmpty()) {
        parts.add(run.getFirst().locate(SimHash.of(terms)));
      }
    }
    return parts;
  }
}
