// What the page scripts leave in Baton's isolated world for the broker to call.
declare var batonSecretFields: { join(): void; empty(): void; leave(): void } | undefined;
