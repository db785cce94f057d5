package akin.engine.distance.geometry;

/** Writes a {@link Shape} as WKT, with the fewest digits that give the same doubles. */
final class WktWriter {

  private final Shape shape;
  private final StringBuilder text = new StringBuilder();
  private int outline;
  private int vertex;

  private WktWriter(Shape shape) {
    this.shape = shape;
  }

  static String write(Shape shape) {
    WktWriter writer = new WktWriter(shape);
    writer.writePart(true);
    return writer.text.toString();
  }

  static String number(double number) {
    String digits = Double.toString(number).replace(".0E", "E");
    return digits.endsWith(".0") ? digits.substring(0, digits.length() - 2) : digits;
  }

  private void writePart(boolean named) {
    Form form = Form.withCode(shape.outline(outline++));
    int size = shape.outline(outline++);
    text.append(named ? form + " (" : "(");
    for (int i = 0; i < size; i++) {
      text.append(i == 0 ? "" : ", ");
      if (form.isPath()) {
        text.append(number(shape.x(vertex))).append(' ').append(number(shape.y(vertex++)));
      } else {
        writePart(form == Form.GEOMETRYCOLLECTION);
      }
    }
    text.append(')');
  }
}
