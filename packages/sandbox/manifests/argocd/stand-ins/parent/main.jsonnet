// The ApplicationSet passes the child whole, as JSON.
function(child) std.parseJson(child)
