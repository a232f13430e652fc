#include "meter.h"

void meter_stop_at(service_meter *meter, uint64_t now)
{
    const uint64_t elapsed = now - meter->started;
    meter->cycles[meter->phase] += elapsed;
    if (meter->stage != NULL) {
        meter->stage->cycles += elapsed;
    }
}

void meter_enter_stage(service_meter *meter, const char *name)
{
    for (size_t i = 0; i < meter->stage_count; i++) {
        if (meter->stages[i].name == name && meter->stages[i].phase == meter->phase) {
            meter->stage = &meter->stages[i];
            return;
        }
    }
    meter->stage = NULL;
    if (meter->stage_count < METER_STAGES) {
        meter->stage = &meter->stages[meter->stage_count++];
        *meter->stage = (meter_stage){.name = name, .phase = meter->phase};
    }
}

void meter_report(const service_meter *meter, service_reply *reply)
{
    reply_add(reply, FIELD_CYCLES, &meter->cycles[PHASE_OPERATION], sizeof(uint64_t), NULL);
    reply_add(reply, FIELD_KEY_LOAD_CYCLES, &meter->cycles[PHASE_KEY_LOAD], sizeof(uint64_t), NULL);
    for (size_t i = 0; i < meter->stage_count; i++) {
        const meter_stage *stage = &meter->stages[i];
        const uint8_t tag = stage->phase == PHASE_KEY_LOAD ? FIELD_KEY_LOAD_STAGE : FIELD_STAGE;
        reply_add(reply, tag, &stage->cycles, sizeof stage->cycles, stage->name);
    }
}
