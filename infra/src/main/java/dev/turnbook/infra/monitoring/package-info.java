/** Health and metrics, for orchestrators and Prometheus. */
@NullMarked
package dev.turnbook.infra.monitoring;

import org.jspecify.annotations.NullMarked;
