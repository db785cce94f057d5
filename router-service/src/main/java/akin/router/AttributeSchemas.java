package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.common.Limits;
import akin.v1.AttributeSchema;
import akin.v1.AttributeType;
import akin.v1.AttributeValue;

/** Checks attributes, and tells their names and types as a schema lists them. */
final class AttributeSchemas {
  private AttributeSchemas() {}

  static AttributeSchema of(String name, AttributeValue value) {
    AttributeType type =
        switch (value.getValueCase()) {
          case TEXT -> AttributeType.ATTRIBUTE_TYPE_TEXT;
          case INTEGER -> AttributeType.ATTRIBUTE_TYPE_INTEGER;
          case NUMBER -> AttributeType.ATTRIBUTE_TYPE_NUMBER;
          case FLAG -> AttributeType.ATTRIBUTE_TYPE_FLAG;
          case KEYWORDS -> AttributeType.ATTRIBUTE_TYPE_KEYWORDS;
          case VALUE_NOT_SET -> throw invalid("attribute %s has no value", Errors.quote(name));
        };
    return checked(AttributeSchema.newBuilder().setName(name).setType(type).build());
  }

  static AttributeSchema checked(AttributeSchema attribute) {
    int bytes = attribute.getNameBytes().size();
    if (bytes < 1 || bytes > Limits.ATTRIBUTE_NAME_BYTES) {
      throw invalid(
          "an attribute's name must have from 1 to %d bytes, not %d",
          Limits.ATTRIBUTE_NAME_BYTES, bytes);
    }
    if (attribute.getType() == AttributeType.ATTRIBUTE_TYPE_UNSPECIFIED
        || attribute.getType() == AttributeType.UNRECOGNIZED) {
      throw invalid("attribute %s needs a type", Errors.quote(attribute.getName()));
    }
    return attribute;
  }
}
