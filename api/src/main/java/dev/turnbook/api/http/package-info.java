/**
 * What holds for every route: keys, query parameters, bodies, errors and the OpenAPI document. A
 * request passes Tomcat's valves and then the gates, in the order that {@code WebConfiguration}
 * gives.
 */
@NullMarked
package dev.turnbook.api.http;

import org.jspecify.annotations.NullMarked;
