package akin.cli.output;

import akin.v1.FindDuplicatesResponse;
import akin.v1.MediaSize;
import akin.v1.Tier;
import com.google.common.base.Ascii;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints groups of duplicates: for people with a summary, or as a line of JSON each. */
public final class DuplicateReport {
  private static final String PREFIXES = "kMGTPE";

  private final PrintWriter out;
  private final boolean json;
  private final Multiset<Tier> groups = EnumMultiset.create(Tier.class);

  /** The bytes of each file that repeats an earlier one. A similar picture does not. */
  private final Map<String, Long> repeats = new HashMap<>();

  public DuplicateReport(PrintWriter out, boolean json) {
    this.out = out;
    this.json = json;
  }

  /** Takes a whole group. */
  public void print(FindDuplicatesResponse group) {
    if (json) {
      JsonObject line = new JsonObject();
      line.addProperty("tier", name(group.getTier()));
      JsonArray ids = new JsonArray();
      group.getIdsList().forEach(ids::add);
      line.add("ids", ids);
      out.println(line);
      return;
    }
    groups.add(group.getTier());
    out.println(words(group.getTier()) + ", " + Text.count(group.getIdsCount(), "file"));
    for (int i = 0; i < group.getIdsCount(); i++) {
      MediaSize size = group.getSizes(i);
      out.printf(
          "  %9s  %13s  %s%n",
          size.getBytes() > 0 ? bytes(size.getBytes()) : "",
          size.getWidth() > 0 ? size.getWidth() + " x " + size.getHeight() : "",
          Text.printable(group.getIds(i)));
      if (i > 0 && group.getTier() != Tier.TIER_SIMILAR) {
        repeats.put(group.getIds(i), size.getBytes());
      }
    }
    out.println();
  }

  public void finish() {
    if (!json) {
      out.println(groups.isEmpty() ? "No duplicates." : summary());
    }
  }

  private String summary() {
    long bytes = repeats.values().stream().mapToLong(Long::longValue).sum();
    return "%s: %s.%nExtra copies: %s%s. Nothing was deleted."
        .formatted(
            Text.count(groups.size(), "group"),
            groups.entrySet().stream()
                .map(
                    tier ->
                        String.format(
                            Locale.ROOT, "%,d %s", tier.getCount(), words(tier.getElement())))
                .collect(Collectors.joining(", ")),
            Text.count(repeats.size(), "file"),
            bytes > 0 ? ", " + bytes(bytes) : "");
  }

  private static String name(Tier tier) {
    return Ascii.toLowerCase(tier.name().replace("TIER_", ""));
  }

  private static String words(Tier tier) {
    return name(tier).replace('_', ' ');
  }

  private static String bytes(long count) {
    int thousands = (int) (Math.log10((double) count) / 3);
    return thousands == 0
        ? count + " B"
        : String.format(
            Locale.ROOT,
            "%.1f %cB",
            count / Math.pow(1000, thousands),
            PREFIXES.charAt(thousands - 1));
  }
}
