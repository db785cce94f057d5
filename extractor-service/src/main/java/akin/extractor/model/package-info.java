/** Descriptors that run neural models on ONNX Runtime, and the folder that those come from. */
@NullMarked
package akin.extractor.model;

import org.jspecify.annotations.NullMarked;
