package akin.common.security;

import akin.v1.CollectionServiceGrpc;
import akin.v1.CopyServiceGrpc;
import akin.v1.ItemServiceGrpc;
import akin.v1.SearchServiceGrpc;
import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import io.grpc.MethodDescriptor;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import java.util.Arrays;

/** What a key may do. Each role includes those before it. */
public enum Role {
  READ,
  WRITE,
  ADMIN;

  private static final ImmutableSet<String> READS =
      names(
          SearchServiceGrpc.getSearchMethod(),
          SearchServiceGrpc.getBatchSearchMethod(),
          SearchServiceGrpc.getNextNeighborsMethod(),
          SearchServiceGrpc.getCountMethod(),
          SearchServiceGrpc.getJoinMethod(),
          CopyServiceGrpc.getFindDuplicatesMethod(),
          CopyServiceGrpc.getLocateMethod(),
          ItemServiceGrpc.getGetItemMethod(),
          ItemServiceGrpc.getListItemsMethod(),
          CollectionServiceGrpc.getGetCollectionMethod(),
          CollectionServiceGrpc.getListCollectionsMethod(),
          ServerReflectionGrpc.getServerReflectionInfoMethod(),
          io.grpc.reflection.v1alpha.ServerReflectionGrpc.getServerReflectionInfoMethod());

  private static final ImmutableSet<String> WRITES =
      names(
          ItemServiceGrpc.getUpsertItemsMethod(),
          ItemServiceGrpc.getUploadItemMethod(),
          ItemServiceGrpc.getUpdateAttributesMethod(),
          ItemServiceGrpc.getDeleteItemsMethod());

  /** A method that is not listed needs the highest role, so that a new one starts out closed. */
  static Role neededFor(MethodDescriptor<?, ?> method) {
    String name = method.getFullMethodName();
    return READS.contains(name) ? READ : WRITES.contains(name) ? WRITE : ADMIN;
  }

  boolean includes(Role other) {
    return compareTo(other) >= 0;
  }

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }

  private static ImmutableSet<String> names(MethodDescriptor<?, ?>... methods) {
    return Arrays.stream(methods)
        .map(MethodDescriptor::getFullMethodName)
        .collect(ImmutableSet.toImmutableSet());
  }
}
