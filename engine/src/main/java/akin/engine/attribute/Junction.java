package akin.engine.attribute;

import akin.engine.search.Id;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Holds if all of its parts do, or else if any does. */
final class Junction extends Condition {
  private final boolean all;
  private final Condition[] parts;
  private final boolean costly;

  private Junction(boolean all, List<Condition> parts) {
    this.all = all;
    this.parts =
        parts.stream().sorted(Comparator.comparing(Condition::isCostly)).toArray(Condition[]::new);
    this.costly = parts.stream().anyMatch(Condition::isCostly);
  }

  /** Joins the tests of each attribute's value into one, whose count the index knows exactly. */
  static Condition of(boolean all, List<Condition> given) {
    List<Condition> parts = new ArrayList<>();
    ListMultimap<String, ValueSet> sets = LinkedListMultimap.create();
    for (Condition outer : given) {
      for (Condition part :
          outer instanceof Junction inner && inner.all == all
              ? List.of(inner.parts)
              : List.of(outer)) {
        if (part instanceof ValueCondition value) {
          sets.put(value.name, value.values);
        } else {
          parts.add(part);
        }
      }
    }
    for (Map.Entry<String, Collection<ValueSet>> named : sets.asMap().entrySet()) {
      Collection<ValueSet> values = named.getValue();
      parts.add(
          new ValueCondition(
              named.getKey(), all ? ValueSet.intersection(values) : ValueSet.union(values)));
    }
    return parts.size() == 1 ? parts.getFirst() : new Junction(all, parts);
  }

  @Override
  public boolean test(Id id, Attributes attributes) {
    for (Condition part : parts) {
      if (part.test(id, attributes) != all) {
        return !all;
      }
    }
    return all;
  }

  @Override
  boolean isCostly() {
    return costly;
  }

  @Override
  Matcher bind(AttributeIndex index, Items items) {
    List<Matcher> bound = new ArrayList<>(parts.length);
    for (Condition part : parts) {
      bound.add(part.bind(index, items));
    }
    return all ? AllMatcher.of(bound, items.size()) : AnyMatcher.of(bound, items.size());
  }
}
