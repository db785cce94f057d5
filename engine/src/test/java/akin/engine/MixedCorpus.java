package akin.engine;

import akin.engine.attribute.Attributes;
import akin.engine.attribute.Condition;
import akin.engine.attribute.ValueSet;
import akin.engine.distance.Distance;
import akin.engine.distance.DistanceSpec;
import akin.engine.distance.QueryQuadratic;
import akin.engine.distance.WeightedL2;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.engine.search.Tolerance;
import akin.engine.store.Feature;
import akin.engine.store.QuerySpec;
import akin.engine.store.Schema;
import akin.engine.store.StoredItem;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded items with three features of any kinds, parts and attributes, and questions about them.
 */
public final class MixedCorpus {
  /** Consecutive seeds go through all recipes in so many. */
  public static final int CYCLE = Recipe.ALL.size() / 3;

  private static final int IDS = 900;
  private static final List<String> WORDS = List.of("red", "green", "blue");

  public final SplittableRandom random;
  public final int shards;
  public final List<Recipe> recipes = new ArrayList<>();
  public final List<Corpus.Change> changes = new ArrayList<>();
  public final Map<Id, StoredItem> live = new TreeMap<>();
  private final long seed;
  private final Schema schema;
  private final List<List<Value>> written = new ArrayList<>();

  /** In every other cycle a recipe has several parts in an item, and items that lack it. */
  public MixedCorpus(long seed) {
    this.seed = seed;
    random = new SplittableRandom(seed);
    shards = 1 + (int) (seed % 4);
    for (int f = 0; f < 3; f++) {
      recipes.add(Recipe.ALL.get((int) (3 * seed + f) % Recipe.ALL.size()));
      written.add(new ArrayList<>());
    }
    schema = newSchema();
    for (int size : new int[] {2 * IDS, 150, 60}) {
      List<StoredItem> upserts = Stream.generate(this::item).limit(size).toList();
      List<Id> deletes = Stream.generate(this::id).limit(size / 20).toList();
      upserts.forEach(item -> live.put(item.id(), item));
      deletes.forEach(live::remove);
      changes.add(new Corpus.Change(upserts, deletes));
    }
  }

  public Schema newSchema() {
    return new Schema(
        IntStream.range(0, 3)
            .mapToObj(f -> new Feature("f" + f, recipes.get(f).spec(), false))
            .toList());
  }

  public List<Neighbor> bruteForce(Question question) {
    return question.bruteForce(schema, live.values());
  }

  private Id id() {
    return Id.of(Integer.toString(random.nextInt(IDS)));
  }

  private Value value(int feature) {
    List<Value> earlier = written.get(feature);
    boolean copy = !earlier.isEmpty() && random.nextInt(6) == 0;
    earlier.add(
        copy ? earlier.get(random.nextInt(earlier.size())) : recipes.get(feature).value(random));
    return earlier.getLast();
  }

  private StoredItem item() {
    List<StoredItem.Part> parts = new ArrayList<>();
    for (int f = 0; f < 3; f++) {
      boolean several = (seed / CYCLE + f) % 2 == 1;
      for (int i = several ? random.nextInt(f == 0 ? 1 : 0, 4) : 1; i > 0; i--) {
        // The bytes of a Locator whose offset is i.
        parts.add(
            new StoredItem.Part(f, value(f), several ? new byte[] {16, (byte) i} : new byte[0]));
      }
    }
    Map<String, Object> attributes = new HashMap<>();
    attributes.put("n", random.nextLong(1000));
    if (random.nextInt(8) > 0) {
      attributes.put("shop", "s" + random.nextInt(40));
      attributes.put("tags", WORDS.stream().filter(_ -> random.nextBoolean()).toList());
    }
    return new StoredItem(id(), parts, Attributes.of(attributes), new byte[0]);
  }

  /** Returns plain questions on each feature, and then mixtures of all that a query can have. */
  public List<Question> questions() {
    List<Question> questions = new ArrayList<>();
    for (int f = 0; f < 3; f++) {
      questions.add(ask(List.of(f), 1, false, 0, false, false));
      questions.add(ask(List.of(f), 1, true, 1 + random.nextInt(5), random.nextBoolean(), false));
      if (recipes.get(f).kind() == Kind.SERIES && recipes.get(f).spec().dimension() == 0) {
        questions.add(ask(List.of(f), 1, false, random.nextInt(6), false, true));
        questions.add(ask(List.of(f), 1, false, 0, true, true));
      }
    }
    questions.add(ask(List.of(2, 0, 1), 1, false, 0, false, false));
    questions.add(
        ask(
            List.of(0, 1 + random.nextInt(2)),
            2,
            true,
            random.nextInt(6),
            random.nextBoolean(),
            false));
    questions.add(ask(List.of(random.nextInt(3)), 3, false, random.nextInt(6), false, false));
    return questions;
  }

  private Question ask(
      List<Integer> features,
      int examples,
      boolean ownDistance,
      int filter,
      boolean grouped,
      boolean subsequence) {
    List<QuerySpec.Term> terms = new ArrayList<>();
    List<double[]> options = new ArrayList<>();
    for (int f : features) {
      DistanceSpec spec = recipes.get(f).spec();
      int dimension = spec.dimension();
      Distance own = null;
      options.add(new double[0]);
      if (ownDistance && Set.of("l2", "quadratic").contains(spec.name())) {
        boolean weights = random.nextBoolean();
        double[] option =
            weights
                ? IntStream.range(0, dimension)
                    .mapToDouble(j -> j == 0 ? 1 : random.nextInt(4) / 3.0)
                    .toArray()
                : Recipe.form(dimension, random);
        own = weights ? new WeightedL2(option) : new QueryQuadratic(dimension, option);
        options.set(terms.size(), option);
      }
      List<Value> values =
          Stream.generate(() -> subsequence ? recipes.get(f).floats(9, random) : value(f))
              .limit(examples)
              .toList();
      terms.add(
          new QuerySpec.Term(
              f, values, features.size() == 1 ? 1 : random.nextInt(1, 30) / 10.0, own));
    }
    Filter chosen = filter(filter);
    QuerySpec spec =
        new QuerySpec(
            terms,
            chosen.condition(),
            List.of(),
            grouped ? "shop" : null,
            subsequence,
            null,
            Tolerance.EXACT,
            random.nextInt(3) == 0);
    return new Question(spec, chosen.cel(), chosen.passes(), options);
  }

  private record Filter(String cel, Condition condition, Predicate<Map<String, Object>> passes) {}

  /** Goes from none, through ever more matches, to keywords and one that no index can answer. */
  private static Filter filter(int number) {
    if (number == 0) {
      return new Filter("", null, _ -> true);
    }
    if (number <= 3) {
      long limit = new long[] {8, 150, 990}[number - 1];
      return new Filter(
          "n < " + limit,
          Condition.valueIn("n", ValueSet.below(limit, false)),
          item -> (long) item.get("n") < limit);
    }
    if (number == 4) {
      return new Filter(
          "'red' in tags",
          Condition.hasWord("tags", "red"),
          item -> item.get("tags") instanceof List<?> tags && tags.contains("red"));
    }
    Predicate<Map<String, Object>> seventh = item -> (long) item.get("n") % 7 == 0;
    return new Filter(
        "n % 7 == 0",
        Condition.opaque((_, attributes) -> seventh.test(attributes.asMap())), seventh);
  }
}
