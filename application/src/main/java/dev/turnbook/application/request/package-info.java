/** What the API and the web app share in answering a request. */
@NullMarked
package dev.turnbook.application.request;

import org.jspecify.annotations.NullMarked;
