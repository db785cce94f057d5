package akin.engine.attribute;

import akin.engine.search.Id;
import java.util.function.IntFunction;

/** The items of a segment or a write buffer, by ordinal. */
record Items(int size, IntFunction<Id> ids, IntFunction<Attributes> attributes) {}
