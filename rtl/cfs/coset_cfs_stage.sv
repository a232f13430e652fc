// Paces one stage of the pipeline, which loads an item, works on it for Steps cycles, and then
// offers it. It can load the next as that one is taken, so its period is Steps + 1 cycles.
// clear_i drops the item. Nothing here is secret.
module coset_cfs_stage #(
    parameter int Steps = 8
) (
    input  logic                         clk_i,
    input  logic                         clear_i,
    input  logic                         valid_i,
    output logic                         ready_o,
    output logic                         load_o,
    output logic                         run_o,
    output logic [$clog2(Steps + 1)-1:0] step_o,   // 0 to Steps - 1 while run_o is high
    output logic                         valid_o,
    input  logic                         ready_i
);
  localparam int StepBits = $clog2(Steps + 1);

  if (Steps < 1) begin : g_bad_steps
    $error("coset_cfs_stage: need at least one step");
  end

  assign ready_o = !run_o && (!valid_o || ready_i);
  assign load_o  = valid_i && ready_o;

  always_ff @(posedge clk_i) begin
    step_o <= run_o && !clear_i ? step_o + 1'b1 : '0;
    if (clear_i) {run_o, valid_o} <= 2'b00;
    else if (load_o) {run_o, valid_o} <= 2'b10;
    else if (run_o && step_o == StepBits'(Steps - 1)) {run_o, valid_o} <= 2'b01;
    else if (ready_i) valid_o <= 1'b0;
  end
endmodule
