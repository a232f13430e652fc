// The Goppa unit as a classic Wishbone slave of 4 KiB, with 32-bit words and word addresses.
// docs/goppa-unit.md has the registers.
//
// Every request is acknowledged in the next cycle. A write that the unit cannot take, or
// that lacks a byte select, is dropped and sets STATUS.REFUSED.
// Secret: wb_dat_i, wb_dat_o.
module coset_goppa_wb #(
    parameter int Degree = 13,
    parameter logic [Degree:0] Modulus = 'h201B,
    parameter int AltDegree = 12,
    parameter logic [AltDegree:0] AltModulus = 'h1009,
    parameter int MaxT = 128,
    parameter int Lanes = 96,
    parameter int Evaluators = 4,
    parameter int EvaluatorLanes = 16,
    parameter int Cells = 9
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [ 9:0] wb_adr_i,
    input  logic [ 3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    output logic [31:0] wb_dat_o,
    output logic        wb_ack_o,
    output logic [ 3:0] stage_o    // STATUS.STAGE, for an interrupt or a profiler
);
  // Writes are registered, which keeps the bus's decoder off the core's paths.
  logic request, write_q, whole_q, reading_bits_q, refused_q;
  logic [9:0] addr_q;
  logic [31:0] data_q, register_q;

  assign request = wb_cyc_i && wb_stb_i && !wb_ack_o;

  logic to_command, to_bits, to_polynomial, command_ready, write_ready, illegal, taken;
  logic has_key, has_result, ok;
  logic [2:0] op;
  logic [31:0] bits;

  assign to_command = whole_q && addr_q == coset_goppa_pkg::Command;
  assign to_bits = whole_q && addr_q[9:8] == coset_goppa_pkg::Bits[9:8];
  assign to_polynomial = whole_q && addr_q[9:8] == coset_goppa_pkg::Polynomial[9:8];
  assign op = data_q[coset_goppa_pkg::CommandOpLow+:3];
  assign taken = to_command ? command_ready && !illegal : (to_bits || to_polynomial) && write_ready;

  coset_goppa_core #(
      Degree, Modulus, AltDegree, AltModulus, MaxT, Lanes, Evaluators, EvaluatorLanes, Cells
  ) u_core (
      .clk_i,
      .rst_i,
      .command_valid_i(write_q && to_command),
      .command_ready_o(command_ready),
      .op_i(op),
      .alt_i(data_q[coset_goppa_pkg::CommandAltLow]),
      .stride_i(data_q[coset_goppa_pkg::CommandStrideLow+:4]),
      .t_i(data_q[coset_goppa_pkg::CommandTLow+:8]),
      .length_i(data_q[coset_goppa_pkg::CommandLengthLow+:16]),
      .illegal_o(illegal),
      .write_valid_i(write_q && (to_bits || to_polynomial)),
      .write_ready_o(write_ready),
      .write_polynomial_i(to_polynomial),
      .write_addr_i(addr_q[7:0]),
      .write_data_i(data_q),
      .read_addr_i(wb_adr_i[7:0]),
      .read_data_o(bits),
      .stage_o,
      .has_key_o(has_key),
      .has_result_o(has_result),
      .ok_o(ok)
  );

  always_ff @(posedge clk_i) begin
    wb_ack_o <= request && !rst_i;
    write_q <= request && wb_we_i && !rst_i;
    whole_q <= &wb_sel_i;
    addr_q <= wb_adr_i;
    data_q <= request && wb_we_i ? wb_dat_i : '0;
    reading_bits_q <= request && !wb_we_i && wb_adr_i[9:8] == coset_goppa_pkg::Bits[9:8];

    if (rst_i) refused_q <= 1'b0;
    else if (write_q && !taken) refused_q <= 1'b1;
    else if (write_q && to_command && op <= coset_goppa_pkg::OpClear) refused_q <= 1'b0;

    register_q <= '0;
    if (request && !wb_we_i) begin
      case (wb_adr_i)
        coset_goppa_pkg::Id: register_q <= coset_goppa_pkg::Identity;
        coset_goppa_pkg::Fields: begin
          register_q[coset_goppa_pkg::FieldsModulusLow+:16] <= 16'(Modulus);
          register_q[coset_goppa_pkg::FieldsAltModulusLow+:16] <= 16'(AltModulus);
        end
        coset_goppa_pkg::Shape: begin
          register_q[coset_goppa_pkg::ShapeMaxTLow+:8] <= 8'(MaxT);
          register_q[coset_goppa_pkg::ShapeLanesLow+:10] <= 10'(Lanes);
          register_q[coset_goppa_pkg::ShapeEvaluatorsLow+:6] <= 6'(Evaluators);
          register_q[coset_goppa_pkg::ShapeCellsLow+:8] <= 8'(Cells);
        end
        coset_goppa_pkg::Status: begin
          register_q[coset_goppa_pkg::StatusBusyLow] <= stage_o != coset_goppa_pkg::StageIdle;
          register_q[coset_goppa_pkg::StatusHasKeyLow] <= has_key;
          register_q[coset_goppa_pkg::StatusHasResultLow] <= has_result;
          register_q[coset_goppa_pkg::StatusOkLow] <= ok;
          register_q[coset_goppa_pkg::StatusRefusedLow] <= refused_q;
          register_q[coset_goppa_pkg::StatusStageLow+:4] <= stage_o;
        end
        default: ;
      endcase
    end
  end

  assign wb_dat_o = reading_bits_q ? bits : register_q;
endmodule
