/** OTLP over gRPC. */
@NullMarked
package dev.turnbook.api.grpc;

import org.jspecify.annotations.NullMarked;
