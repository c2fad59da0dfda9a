/** OTLP over gRPC. */
@NullMarked
package dev.turnbook.infra.grpc;

import org.jspecify.annotations.NullMarked;
