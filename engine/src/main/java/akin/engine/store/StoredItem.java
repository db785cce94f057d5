package akin.engine.store;

import akin.engine.search.Id;
import java.util.Map;

/**
 * An item as the engine stores it.
 *
 * @param vectors by the position of their feature
 * @param payload bytes that are stored with the item and not looked into
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StoredItem(Id id, Map<Integer, float[]> vectors, byte[] payload) {}
