#include "node/addon/addon.h"

typedef struct owner {
    destroy_t destroy;
    void *object;
} owner_t;

static void
finish_owner(void *block)
{
    const owner_t *owner = block;

    owner->destroy(owner->object);
}

napi_value
owner_create(call_t *call, destroy_t destroy, void *object)
{
    owner_t *owner = object ? cel_shared_create(sizeof *owner, finish_owner) : NULL;

    if (owner)
        *owner = (owner_t){destroy, object};
    else if (object)
        destroy(object);
    return handle_create(call, HANDLE_SHARED, owner);
}

void *
owned_argument(call_t *call, size_t index, destroy_t destroy)
{
    const owner_t *owner = object_argument(call, index, HANDLE_SHARED);

    return owner && call_check(call, owner->destroy == destroy ? napi_ok : napi_invalid_arg)
               ? owner->object
               : NULL;
}
