// Takes or refuses the Goppa unit's commands, and steps through the stages of each job.
//
// A command is taken when command_valid_i and command_ready_o are high; illegal_o then
// tells whether it was dropped. `WIPE` is always ready. Each stage begins with one cycle of
// start_o and ends when its block raises done_i. No secret enters this module.
module coset_goppa_control #(
    parameter int Degree = 13,
    parameter int AltDegree = 12,
    parameter int MaxT = 128,
    parameter int ClearBits = 9,  // address width of the deepest working RAM
    localparam int TBits = $clog2(MaxT + 1),
    localparam int BitBits = $clog2(Degree)
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        command_valid_i,
    output logic        command_ready_o,
    input  logic [ 2:0] op_i,
    input  logic        alt_i,
    input  logic [ 3:0] stride_i,
    input  logic [ 7:0] t_i,
    input  logic [15:0] length_i,
    output logic        illegal_o,

    output logic [        3:0] stage_o,
    output logic               start_o,
    input  logic               done_i,
    output logic               wipe_key_o,
    output logic               wipe_work_o,
    output logic [ Degree-1:0] sweep_o,
    output logic               has_key_o,
    output logic               has_result_o,
    output logic               decoding_o,
    output logic               alt_o,
    output logic [BitBits-1:0] stride_o,
    output logic [  TBits-1:0] t_o,
    output logic [   Degree:0] length_o,
    output logic [   Degree:0] n_o
);
  logic building_q, key_alt_q, legal, take, wipe, t_fits, swept_q, sweep_ends;
  logic [TBits-1:0] key_t_q;
  logic [3:0] first_stage, next_stage;

  function automatic logic [15:0] field_size(input logic alt);
    field_size = 16'd1 << (alt ? AltDegree : Degree);
  endfunction

  assign t_fits = t_i != '0 && 9'(t_i) <= 9'(MaxT);
  assign wipe = command_valid_i && op_i == coset_goppa_pkg::OpWipe;
  assign command_ready_o = stage_o == coset_goppa_pkg::StageIdle || op_i == coset_goppa_pkg::OpWipe;
  assign take = command_valid_i && stage_o == coset_goppa_pkg::StageIdle && legal;
  assign illegal_o = !legal;

  always_comb begin
    legal = !has_result_o;
    first_stage = coset_goppa_pkg::StageClear;
    case (op_i)
      coset_goppa_pkg::OpWipe, coset_goppa_pkg::OpClear: legal = 1'b1;
      coset_goppa_pkg::OpKeyBegin: begin
        legal = legal && length_i != '0 && length_i <= field_size(alt_i);
        first_stage = coset_goppa_pkg::StageFill;
      end
      coset_goppa_pkg::OpKeyLayer: begin
        legal = building_q && length_i != '0 && length_i <= field_size(key_alt_q) >> 1 &&
            stride_i < 4'(key_alt_q ? AltDegree : Degree);
        first_stage = coset_goppa_pkg::StageLayer;
      end
      coset_goppa_pkg::OpKeyFinish: begin
        legal = building_q && t_fits;
        first_stage = coset_goppa_pkg::StageWeights;
      end
      coset_goppa_pkg::OpDecode: begin
        legal = legal && has_key_o && length_i != '0 && length_i <= 16'(n_o);
        first_stage = coset_goppa_pkg::StageSyndrome;
      end
      coset_goppa_pkg::OpRoots: begin
        legal = legal && !building_q && t_fits;
        first_stage = coset_goppa_pkg::StageEvaluate;
      end
      default: legal = 1'b0;
    endcase
  end

  always_comb begin
    case (stage_o)
      coset_goppa_pkg::StageWeights: next_stage = coset_goppa_pkg::StagePositions;
      coset_goppa_pkg::StagePositions: next_stage = coset_goppa_pkg::StageClear;
      coset_goppa_pkg::StageSyndrome: next_stage = coset_goppa_pkg::StageKeyEquation;
      coset_goppa_pkg::StageKeyEquation: next_stage = coset_goppa_pkg::StageEvaluate;
      coset_goppa_pkg::StageEvaluate: next_stage = coset_goppa_pkg::StageCollect;
      coset_goppa_pkg::StageCollect:
      next_stage = decoding_o ? coset_goppa_pkg::StageCheck : coset_goppa_pkg::StageIdle;
      default: next_stage = coset_goppa_pkg::StageIdle;
    endcase
  end

  // Stages that no command leads to fail closed.
  logic lost;
  assign lost = stage_o > coset_goppa_pkg::StageCheck;

  // A sweep runs on for a few cycles, in which zeros pass through the pipelines.
  assign sweep_ends = swept_q && sweep_o[2:0] == '1;

  always_ff @(posedge clk_i) begin
    start_o <= 1'b0;
    if (rst_i || wipe || lost) begin
      stage_o <= coset_goppa_pkg::StageWipe;
      {wipe_key_o, wipe_work_o} <= '1;
      {sweep_o, swept_q, building_q, has_key_o, has_result_o, decoding_o} <= '0;
      {key_alt_q, key_t_q, alt_o, stride_o, t_o, length_o, n_o} <= '0;
    end else if (take) begin
      stage_o <= first_stage;
      wipe_work_o <= op_i == coset_goppa_pkg::OpClear;
      start_o <= 1'b1;
      has_result_o <= 1'b0;
      decoding_o <= op_i == coset_goppa_pkg::OpDecode;
      alt_o <= key_alt_q;
      stride_o <= BitBits'(stride_i);
      t_o <= op_i == coset_goppa_pkg::OpDecode ? key_t_q : TBits'(t_i);
      length_o <= (Degree + 1)'(length_i);
      case (op_i)
        coset_goppa_pkg::OpKeyBegin: begin
          {building_q, has_key_o} <= 2'b10;
          {key_alt_q, alt_o} <= {2{alt_i}};
          n_o <= (Degree + 1)'(length_i);
        end
        coset_goppa_pkg::OpKeyFinish: key_t_q <= TBits'(t_i);
        coset_goppa_pkg::OpRoots: alt_o <= alt_i;
        default: ;
      endcase
    end else if (wipe_work_o) begin
      sweep_o <= sweep_o + 1'b1;
      if (wipe_key_o ? &sweep_o : &sweep_o[ClearBits-1:0]) swept_q <= 1'b1;
      if (sweep_ends) begin
        stage_o <= coset_goppa_pkg::StageIdle;
        {wipe_key_o, wipe_work_o, sweep_o, swept_q} <= '0;
      end
    end else if (done_i && !start_o && stage_o != coset_goppa_pkg::StageIdle) begin
      stage_o <= next_stage;
      start_o <= 1'b1;
      if (stage_o == coset_goppa_pkg::StagePositions) begin
        {building_q, has_key_o, wipe_work_o} <= 3'b011;
      end
      has_result_o <= stage_o >= coset_goppa_pkg::StageCollect &&
          next_stage == coset_goppa_pkg::StageIdle;
    end
  end
endmodule
