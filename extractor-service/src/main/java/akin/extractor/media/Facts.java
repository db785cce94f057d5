package akin.extractor.media;

import akin.v1.AttributeValue;
import java.awt.Dimension;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The attributes that a file gives. Where a photo was taken is private, and is left out. */
final class Facts {
  private Facts() {}

  static Map<String, AttributeValue> of(Decoder decoder, Optional<Dimension> size) {
    Map<String, AttributeValue> facts = new TreeMap<>();
    facts.put("format", text(decoder.format()));
    size.ifPresent(pixels -> facts.put("width", integer(pixels.width)));
    size.ifPresent(pixels -> facts.put("height", integer(pixels.height)));
    decoder.seconds().ifPresent(seconds -> facts.put("seconds", number(seconds)));
    decoder.exif().taken().ifPresent(date -> facts.put("taken", text(date)));
    return facts;
  }

  private static AttributeValue text(String text) {
    return AttributeValue.newBuilder().setText(text).build();
  }

  private static AttributeValue integer(int integer) {
    return AttributeValue.newBuilder().setInteger(integer).build();
  }

  private static AttributeValue number(double number) {
    return AttributeValue.newBuilder().setNumber(number).build();
  }
}
