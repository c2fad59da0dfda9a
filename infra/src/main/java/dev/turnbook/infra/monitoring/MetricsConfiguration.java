package dev.turnbook.infra.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.web.filter.ServerHttpObservationFilter;

@Configuration(proxyBeanMethods = false)
class MetricsConfiguration {
  /** Every feature registers its meters here. */
  @Bean
  PrometheusMeterRegistry meterRegistry() {
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    // Spring Boot adds meters of Tomcat's sessions, which Turnbook does not use.
    registry.config().meterFilter(MeterFilter.denyNameStartsWith("tomcat.sessions"));
    new JvmMemoryMetrics().bindTo(registry);
    return registry;
  }

  /** Times requests as {@code http.server.requests}, by route template, method and status. */
  @Bean
  FilterRegistrationBean<ServerHttpObservationFilter> requestTimer(MeterRegistry meters) {
    ObservationRegistry observations = ObservationRegistry.create();
    observations
        .observationConfig()
        .observationHandler(
            DefaultMeterObservationHandler.builder(meters)
                .includeActiveObservationLongTaskTimer(false)
                .build());
    var filter = new FilterRegistrationBean<>(new ServerHttpObservationFilter(observations));
    filter.setOrder(Ordered.HIGHEST_PRECEDENCE);
    return filter;
  }
}
