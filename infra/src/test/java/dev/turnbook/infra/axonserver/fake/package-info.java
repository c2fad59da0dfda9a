/** A test double of Axon Server, built on the connector's gRPC stubs. */
@NullMarked
package dev.turnbook.infra.axonserver.fake;

import org.jspecify.annotations.NullMarked;
