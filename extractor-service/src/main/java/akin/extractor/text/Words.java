package akin.extractor.text;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;

/*
 * SimHash, after Charikar (STOC 2002). Each bit tells on which side of a random plane the vector of
 * a passage's term weights lies, so the share of bits in which two differ estimates their angle, as
 * a share of 180 degrees. That ranks about as well as the cosine of 1,024 floats, in an eighth of
 * the room, which lets a long book keep eight times the passages.
 */
/** The words of each passage of a document. */
public final class Words implements Descriptor {
  private static final int BITS = 4096;
  private static final int LANES = BITS / Integer.SIZE;

  /** They take a third of an item, and leave the rest to a model. */
  private static final int PARTS = 640;

  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("words")
          .setExtractor("words")
          .setExtractorVersion(1)
          .setDimension(BITS)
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
    return Clues.of(List.of(hash(terms)));
  }

  private static List<FeatureValue> parts(List<List<Passage>> runs) {
    List<FeatureValue> parts = new ArrayList<>();
    for (List<Passage> run : runs) {
      Multiset<String> terms = HashMultiset.create();
      run.forEach(passage -> Terms.count(passage.text(), terms));
      if (!terms.isEmpty()) {
        parts.add(run.getFirst().locate(hash(terms)));
      }
    }
    return parts;
  }

  /** Whole weights make the sums independent of the order of the terms. */
  private static FeatureValue hash(Multiset<String> terms) {
    int[][] sums = new int[Integer.SIZE][LANES];
    int[] signs = new int[LANES];
    int total = 0;
    for (Multiset.Entry<String> term : terms.entrySet()) {
      int weight =
          (int) (16 * Terms.weight(term.getElement()) * (1 + StrictMath.log(term.getCount())));
      drawSigns(term.getElement(), signs);
      for (int bit = 0; bit < Integer.SIZE; bit++) {
        add(signs, bit, weight, sums[bit]);
      }
      total += weight;
    }
    byte[] bits = new byte[BITS / Byte.SIZE];
    for (int i = 0; i < BITS; i++) {
      if (sums[i / LANES][i % LANES] > total / 2) {
        bits[i / Byte.SIZE] |= (byte) (1 << (i % Byte.SIZE));
      }
    }
    return FeatureValue.newBuilder().setBits(ByteString.copyFrom(bits)).build();
  }

  private static void add(int[] signs, int bit, int weight, int[] sums) {
    for (int lane = 0; lane < signs.length; lane++) {
      sums[lane] += (signs[lane] >>> bit & 1) * weight;
    }
  }

  /** SplitMix64, spelt out because the JDK does not promise the values of its own. */
  private static void drawSigns(String term, int[] signs) {
    long state = Hashing.farmHashFingerprint64().hashString(term, UTF_8).asLong();
    for (int lane = 0; lane < signs.length; lane++) {
      state += 0x9e3779b97f4a7c15L;
      long mixed = (state ^ state >>> 30) * 0xbf58476d1ce4e5b9L;
      signs[lane] = (int) ((mixed ^ mixed >>> 27) * 0x94d049bb133111ebL >>> 32);
    }
  }
}
