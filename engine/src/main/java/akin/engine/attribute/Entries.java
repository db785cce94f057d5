package akin.engine.attribute;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.INT;
import static akin.engine.kernel.Layouts.LONG;

import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** One attribute's keys, each with its item's ordinal, gathered off the heap. */
final class Entries {
  /** Adds up the room that entries will need. */
  static final class Room {
    private int count;
    private long keyBytes;

    void add(Key key) {
      count++;
      keyBytes += key.bytes().length;
    }

    long bytes() {
      return keyBytes + (long) count * (Long.BYTES + Integer.BYTES);
    }
  }

  private final MemorySegment keys;
  private final MemorySegment ends;
  private final MemorySegment ordinals;
  private int count;
  private long end;
  private int values;

  Entries(Room room, Arena arena) {
    this.keys = arena.allocate(room.keyBytes);
    this.ends = arena.allocate(LONG, room.count);
    this.ordinals = arena.allocate(INT, room.count);
  }

  /** Adds a key of an item. Items come in the order of their ordinals. */
  void add(Key key, int ordinal) {
    if (count == 0 || ordinal != ordinal(count - 1)) {
      values++;
    }
    MemorySegment.copy(key.bytes(), 0, keys, BYTE, end, key.bytes().length);
    end += key.bytes().length;
    ends.setAtIndex(LONG, count, end);
    ordinals.setAtIndex(INT, count++, ordinal);
  }

  /** Returns the number of items. Each has one key for its value; any others are its words. */
  int present() {
    return values;
  }

  Values keys() {
    return Values.varying(keys, count, ends);
  }

  int ordinal(int entry) {
    return ordinals.getAtIndex(INT, entry);
  }
}
