/* Starting and stopping services in the order of their needs. Nothing here allocates. */
#include "services/registry.h"

#include <stdio.h>

tsl_status tsli_services_check_open(tsl_services *services, tsl_error *error) {
    if (!services) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "services must not be null");
    }
    if (services_root(services)->is_in_hook) {
        return TSLI_FAIL(error, TSL_ERROR_STATE, "a start or stop hook cannot change the registry");
    }
    return TSL_OK;
}

/* ---- Stopping ---- */

void tsli_services_stop_one(service_provider *provider) {
    if (!provider->started_at) {
        return;
    }
    if (provider->desc.stop) {
        services_root(provider->owner)->is_in_hook = true;
        provider->desc.stop(provider->desc.component);
        services_root(provider->owner)->is_in_hook = false;
    }
    provider->started_at = 0;
    *(provider->later ? &provider->later->earlier : &provider->owner->last_started) = provider->earlier;
    if (provider->earlier) {
        provider->earlier->later = provider->later;
    }
}

static void service_clear_marks(const tsl_services *services) {
    for (size_t i = 0; i < services->listings.count; i++) {
        service_at(services, i)->mark = SERVICE_UNSEEN;
        service_at(services, i)->first_user = NULL;
    }
}

/* Gives each provider a list of its users that started after `since`, the last to start first. */
static void service_link_users(const tsl_services *services, uint64_t since) {
    service_provider *user = NULL;
    for (service_provider *each = services->last_started; each && each->started_at > since; each = each->earlier) {
        user = each;
    }
    for (; user; user = user->later) {
        for (service_need *need = user->needs; need < user->needs + user->desc.need_count; need++) {
            service_provider *needed = need->slot->provider;
            if (needed && needed->owner == services) {
                need->user = user;
                need->next = needed->first_user;
                needed->first_user = need;
            }
        }
    }
}

/* Reversing the starts is not enough: a replacement starts later than the services that use it. */
static void service_stop_after_users(service_provider *provider) {
    provider->mark = SERVICE_SEEN;
    for (const service_need *need = provider->first_user; need; need = need->next) {
        if (need->user->mark == SERVICE_UNSEEN) {
            service_stop_after_users(need->user);
        }
    }
    tsli_services_stop_one(provider);
}

static void service_stop_since(const tsl_services *services, uint64_t since) {
    service_clear_marks(services);
    service_link_users(services, since);
    while (services->last_started && services->last_started->started_at > since) {
        service_stop_after_users(services->last_started);
    }
}

tsl_status tsl_services_stop(tsl_services *services, tsl_error *error) {
    TSLI_TRY(tsli_services_check_open(services, error));
    for (tsl_services *child = services->first_child; child; child = child->next_sibling) {
        TSLI_TRY(tsl_services_stop(child, error));
    }
    service_stop_since(services, 0);
    return TSL_OK;
}

/* ---- Checking that a start can succeed ---- */

static tsl_status service_report_cycle(const service_provider *first, tsl_error *error) {
    service_names names = {0};
    for (const service_provider *member = first; member; member = member->visiting) {
        tsli_services_add_name(&names, " -> ", member->id.name);
    }
    if (names.left_out == 0) {
        tsli_services_add_name(&names, " -> ", first->id.name);
    }
    return TSLI_FAIL(error, TSL_ERROR_CONFLICT, "a cycle of needs: %s", tsli_services_name_list(&names));
}

typedef struct service_plan {
    service_provider *old, *heir; /* the graph is searched as if one had replaced the other */
    service_names missing;
    tsl_error *error;
} service_plan;

/* For a need that no provider of the registry's own meets. */
static tsl_status service_check_outside(service_plan *plan, const service_provider *provider,
                                        const service_need *need) {
    const service_slot *slot = need->slot;
    if (slot->provider) {
        return service_is_ready(slot->provider)
                   ? TSL_OK
                   : TSLI_FAIL(plan->error, TSL_ERROR_STATE, "%s needs %s, which an ancestor has yet to start",
                               provider->id.name, slot->id.name);
    }
    TSLI_TRY(tsli_services_check_match(tsli_services_nearest(provider->owner, &slot->id), &slot->id, plan->error));
    if (!(need->flags & TSL_SERVICE_IS_OPTIONAL)) {
        char both[2 * sizeof slot->id.name + sizeof " (for )"];
        snprintf(both, sizeof both, "%s (for %s)", slot->id.name, provider->id.name);
        tsli_services_add_name(&plan->missing, ", ", both);
    }
    return TSL_OK;
}

static tsl_status service_check_graph(service_plan *plan, service_provider *provider) {
    if (provider->mark != SERVICE_UNSEEN) {
        return provider->mark == SERVICE_SEEN ? TSL_OK : service_report_cycle(provider, plan->error);
    }
    provider->mark = SERVICE_ON_PATH;
    for (size_t i = 0; i < provider->desc.need_count; i++) {
        service_provider *needed = provider->needs[i].slot->provider;
        if (needed && needed->owner == provider->owner) {
            needed = needed == plan->old ? plan->heir : needed;
            provider->visiting = needed->mark == SERVICE_UNSEEN ? needed : NULL;
            TSLI_TRY(service_check_graph(plan, needed));
        } else if (!provider->started_at) {
            TSLI_TRY(service_check_outside(plan, provider, &provider->needs[i]));
        }
    }
    provider->mark = SERVICE_SEEN;
    return TSL_OK;
}

static tsl_status service_report_missing(service_plan *plan) {
    if (plan->missing.length == 0) {
        return TSL_OK;
    }
    return TSLI_FAIL(plan->error, TSL_ERROR_NOT_FOUND, "missing services: %s", tsli_services_name_list(&plan->missing));
}

/* ---- Starting ---- */

static tsl_status service_run_start_hook(const service_provider *provider, tsl_error *error) {
    tsl_error said = {0};
    services_root(provider->owner)->is_in_hook = true;
    tsl_status status = provider->desc.start(provider->desc.component, &said);
    services_root(provider->owner)->is_in_hook = false;
    if (status == TSL_OK) {
        return TSL_OK;
    }
    said.message[sizeof said.message - 1] = '\0';
    return TSLI_FAIL_AT(error, status, said.line, said.column, "%s did not start: %s", provider->id.name,
                        said.message[0] ? said.message : tsl_status_text(status));
}

static tsl_status service_start(service_provider *provider, tsl_error *error) {
    if (provider->started_at) {
        return TSL_OK;
    }
    for (size_t i = 0; i < provider->desc.need_count; i++) {
        service_provider *needed = provider->needs[i].slot->provider;
        if (needed && needed->owner == provider->owner) {
            TSLI_TRY(service_start(needed, error));
        }
    }
    tsli_services_fill_fields(provider);
    if (provider->desc.start) {
        TSLI_TRY(service_run_start_hook(provider, error));
    }
    tsl_services *owner = provider->owner;
    provider->started_at = ++owner->clock;
    provider->earlier = owner->last_started;
    provider->later = NULL;
    if (provider->earlier) {
        provider->earlier->later = provider;
    }
    owner->last_started = provider;
    return TSL_OK;
}

tsl_status tsl_services_start(tsl_services *services, tsl_error *error) {
    TSLI_TRY(tsli_services_check_open(services, error));
    service_plan plan = {.error = error};
    service_clear_marks(services);
    for (size_t i = 0; i < services->listings.count; i++) {
        TSLI_TRY(service_check_graph(&plan, service_at(services, i)));
    }
    TSLI_TRY(service_report_missing(&plan));

    uint64_t before = services->clock;
    for (size_t i = 0; i < services->listings.count; i++) {
        tsl_status status = service_start(service_at(services, i), error);
        if (status != TSL_OK) {
            service_stop_since(services, before);
            return status;
        }
    }
    return TSL_OK;
}

tsl_status tsli_services_start_heir(service_provider *heir, service_provider *old, tsl_error *error) {
    service_plan plan = {.old = old, .heir = heir, .error = error};
    service_clear_marks(heir->owner);
    TSLI_TRY(service_check_graph(&plan, heir));
    TSLI_TRY(service_report_missing(&plan));

    uint64_t before = heir->owner->clock;
    tsl_status status = service_start(heir, error);
    if (status != TSL_OK) {
        service_stop_since(heir->owner, before);
    }
    return status;
}
