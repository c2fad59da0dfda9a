/** What holds for every route: keys, query parameters, errors and the OpenAPI document. */
@NullMarked
package dev.turnbook.api.http;

import org.jspecify.annotations.NullMarked;
